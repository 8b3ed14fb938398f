package dev.stairjoin.jdbc.session;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.jdbc.catalog.Entry;
import dev.stairjoin.jdbc.catalog.FileEntry;
import dev.stairjoin.jdbc.catalog.SetEntry;
import dev.stairjoin.jdbc.dialect.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlInsert;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** INSERT: fits rows of plain values to a table's columns, and appends all of them or none. */
final class Insert {
  private final Session session;
  private final Entry.Memory target;
  private final List<RelDataTypeField> fields;

  /** The columns that get values, in the order of the values. */
  private final List<RelDataTypeField> columns = new ArrayList<>();

  private Insert(Session session, Entry.Memory target, @Nullable SqlNodeList names) {
    this.session = session;
    this.target = target;
    RelDataType rowType = target.table().getRowType(session.types());
    fields = rowType.getFieldList();
    if (names == null) {
      columns.addAll(fields);
      return;
    }
    for (SqlNode name : names) {
      RelDataTypeField field = rowType.getField(name.toString(), false, false);
      if (field == null) {
        throw Places.error(name, "'" + target.name() + "' has no column '" + name + "'");
      }
      if (columns.contains(field)) {
        throw Places.error(name, "the column '" + name + "' is listed twice");
      }
      columns.add(field);
    }
  }

  static Command compile(Session session, SqlInsert insert, AtomicBoolean cancelFlag) {
    if (!(insert.getTargetTable() instanceof SqlIdentifier name)) {
      throw Places.error(insert.getTargetTable(), "INSERT takes the plain name of a table");
    }
    Entry entry = new Definitions(session).existing(name);
    if (entry instanceof FileEntry || entry instanceof SetEntry) {
      throw Places.error(
          name,
          "'%s' is a %s, which is never written. Copy it with CREATE TABLE t AS SELECT * FROM %s"
              .formatted(name, entry.kind(), name));
    }
    if (!(entry instanceof Entry.Memory table)) {
      throw Places.error(name, "'" + name + "' is a view, and INSERT needs a table");
    }
    Insert plan = new Insert(session, table, insert.getTargetColumnList());
    return insert.getSource() instanceof SqlCall values && values.getKind() == SqlKind.VALUES
        ? plan.fromValues(values, cancelFlag)
        : plan.fromQuery(insert.getSource(), cancelFlag);
  }

  private Command fromValues(SqlCall values, AtomicBoolean cancelFlag) {
    for (SqlNode row : values.getOperandList()) {
      checkWidth(row, ((SqlCall) row).operandCount());
    }
    ValueRows rows = new ValueRows(session, values, columns, cancelFlag);
    return new Command(
        null,
        rows.parameterTypes(),
        (parameters, flag) -> append(rows.evaluate(parameters, flag)),
        () -> isCurrent() && rows.isCurrent());
  }

  private Command fromQuery(SqlNode source, AtomicBoolean cancelFlag) {
    Query query = new Compiler(session, cancelFlag).query(source);
    checkWidth(source, query.rowType().getFieldCount());
    return new Command(
        null,
        query.parameterTypes(),
        (parameters, flag) -> append(query.runPlain(parameters, flag)),
        () -> isCurrent() && query.isCurrent());
  }

  private boolean isCurrent() {
    return target.equals(session.catalog().find(target.name()));
  }

  private void checkWidth(SqlNode row, int width) {
    if (width != columns.size()) {
      throw Places.error(
          row, "INSERT needs " + columns.size() + " values in each row, but got " + width);
    }
  }

  private Result append(Enumerable<@Nullable Object[]> rows) {
    return new Result.Count(target.table().append(rows.select(this::fit)));
  }

  private @Nullable Object[] fit(@Nullable Object[] values, int index) {
    @Nullable Object[] row = new Object[fields.size()];
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      RelDataTypeField column = columns.get(i);
      row[column.getIndex()] =
          value == null
              ? null
              : Values.toInternal(value, column.getType(), () -> place(column, index));
    }
    for (RelDataTypeField field : fields) {
      if (row[field.getIndex()] == null && !field.getType().isNullable()) {
        throw new StairjoinException(place(field, index) + ": the column is NOT NULL");
      }
    }
    return row;
  }

  private String place(RelDataTypeField column, int index) {
    return "Cannot insert row " + (index + 1) + " into " + target.name() + "." + column.getName();
  }
}
