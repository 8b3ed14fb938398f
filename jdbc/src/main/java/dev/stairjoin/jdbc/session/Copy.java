package dev.stairjoin.jdbc.session;

import com.google.common.collect.AbstractIterator;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.jdbc.dialect.Values;
import dev.stairjoin.sql.statement.SqlCopy;
import dev.stairjoin.storage.Field;
import dev.stairjoin.storage.FieldType;
import dev.stairjoin.storage.write.OutputFile;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.jspecify.annotations.Nullable;

/** COPY, which streams the rows of a query into a file. */
final class Copy {
  private Copy() {}

  static Command compile(Session session, SqlCopy copy, AtomicBoolean cancelFlag) {
    session.externalAccess().require("COPY");
    OutputFile file = new OutputFile(copy.path(), copy.options());
    Query query = new Compiler(session, cancelFlag).query(copy.query());
    List<Field> fields = query.rowType().getFieldList().stream().map(Copy::field).toList();
    return new Command(
        null,
        query.parameterTypes(),
        (parameters, flag) -> {
          session.externalAccess().require("COPY");
          try (Enumerator<@Nullable Object[]> rows = query.run(parameters, flag).enumerator()) {
            return new Result.Count(file.write(fields, untilCancelled(rows, flag), session::warn));
          }
        },
        query::isCurrent);
  }

  /** Some operators answer a cancel by ending early, which must not pass for the whole result. */
  private static Iterator<@Nullable Object[]> untilCancelled(
      Enumerator<@Nullable Object[]> rows, AtomicBoolean cancelFlag) {
    return new AbstractIterator<>() {
      @Override
      protected @Nullable Object @Nullable [] computeNext() {
        boolean found = rows.moveNext();
        if (cancelFlag.get()) {
          throw new CancellationException();
        }
        return found ? rows.current() : endOfData();
      }
    };
  }

  private static Field field(RelDataTypeField column) {
    RelDataType type = column.getType();
    FieldType stored =
        switch (type.getSqlTypeName()) {
          case BOOLEAN -> FieldType.BOOLEAN;
          case TINYINT, SMALLINT, INTEGER, BIGINT -> FieldType.BIGINT;
          case REAL, FLOAT, DOUBLE -> FieldType.DOUBLE;
          case DECIMAL -> FieldType.DECIMAL;
          case DATE -> FieldType.DATE;
          case TIME -> FieldType.TIME;
          case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> FieldType.TIMESTAMP;
          case CHAR, VARCHAR, BINARY, VARBINARY, UUID, NULL -> FieldType.VARCHAR;
          default ->
              throw new StairjoinException(
                  "Column '%s': COPY cannot write the type %s"
                      .formatted(column.getName(), Values.name(type)));
        };
    return stored == FieldType.DECIMAL
        ? new Field(
            column.getName(),
            stored,
            Math.min(type.getPrecision(), Field.MAX_DECIMAL_DIGITS),
            type.getScale())
        : new Field(column.getName(), stored);
  }
}
