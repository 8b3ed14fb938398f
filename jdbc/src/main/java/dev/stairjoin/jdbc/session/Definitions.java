package dev.stairjoin.jdbc.session;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.jdbc.catalog.Entry;
import dev.stairjoin.jdbc.catalog.FileEntry;
import dev.stairjoin.jdbc.catalog.StoredTable;
import dev.stairjoin.jdbc.dialect.Dialect;
import dev.stairjoin.jdbc.dialect.Values;
import dev.stairjoin.sql.FileCall;
import dev.stairjoin.sql.statement.SqlCreateTable;
import dev.stairjoin.sql.statement.SqlCreateView;
import dev.stairjoin.sql.statement.SqlDropObject;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlCreate;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.SqlTypeName;

/** CREATE and DROP. They change the connection's catalog, and never a file. */
final class Definitions {
  private static final Result NO_ROWS = new Result.Count(0);

  private final Session session;

  Definitions(Session session) {
    this.session = session;
  }

  Command createTable(SqlCreateTable create, AtomicBoolean cancelFlag) {
    String name = simple(create.name());
    SqlNode source = create.query();
    Compiler compiler = new Compiler(session, cancelFlag);
    Query query = source == null ? null : compiler.query(source);
    RelDataTypeFactory.Builder columns = session.types().builder();
    if (query == null) {
      for (SqlCreateTable.Column column : create.columns()) {
        String columnName = column.name().getSimple();
        columns.add(columnName, stored(columnName, compiler.type(column.type())));
        columns.nullable(column.nullable());
      }
    } else {
      for (RelDataTypeField field : query.rowType().getFieldList()) {
        RelDataType type = field.getType();
        // The length of a literal is no limit that the user meant to set.
        boolean text = type.getSqlTypeName() == SqlTypeName.CHAR;
        columns.add(
            field.getName(),
            text || type.getSqlTypeName() == SqlTypeName.NULL
                ? session.types().createSqlType(SqlTypeName.VARCHAR)
                : stored(field.getName(), type));
        columns.nullable(true);
      }
    }
    RelDataType rowType = distinctNames(name, columns.build());
    return new Command(
        null,
        query == null ? List.of() : query.parameterTypes(),
        (parameters, flag) -> {
          if (!mayCreate(create, name, "table")) {
            return NO_ROWS;
          }
          StoredTable table = StoredTable.empty(rowType);
          int count = query == null ? 0 : table.append(query.run(parameters, flag));
          session.define(new Entry.Memory(name, table));
          return new Result.Count(count);
        },
        () -> query == null || query.isCurrent());
  }

  Command createView(SqlCreateView create) {
    String name = simple(create.name());
    return Command.direct(
        null,
        (parameters, flag) -> {
          if (mayCreate(create, name, "view")) {
            session.defineView(name, create.querySql(), create.columnNames(), flag);
          }
          return NO_ROWS;
        });
  }

  Command drop(SqlDropObject drop) {
    return Command.direct(
        null,
        (parameters, flag) -> {
          if (drop.ifExists && session.catalog().find(simple(drop.name())) == null) {
            return NO_ROWS;
          }
          Entry entry = existing(drop.name());
          if (drop.isView() != entry instanceof Entry.View) {
            throw new StairjoinException(
                "'%s' is a %s: use DROP %s"
                    .formatted(entry.name(), entry.kind(), drop.isView() ? "TABLE" : "VIEW"));
          }
          session.drop(entry);
          return NO_ROWS;
        });
  }

  Entry existing(SqlIdentifier name) {
    Entry entry = session.catalog().find(simple(name));
    if (entry == null) {
      throw Places.error(name, "there is no table or view '" + name + "'");
    }
    return entry;
  }

  private boolean mayCreate(SqlCreate create, String name, String kind) {
    if (session.catalog().databases().containsKey(name)) {
      throw new StairjoinException("The name '" + name + "' is taken by an attached database");
    }
    Entry existing = session.catalog().find(name);
    if (existing == null || (create.getReplace() && existing.kind().equals(kind))) {
      return true;
    }
    if (create.ifNotExists) {
      return false;
    }
    throw new StairjoinException(
        existing instanceof FileEntry file
            ? "The name '" + name + "' is taken by the file " + file.path()
            : "The " + existing.kind() + " '" + existing.name() + "' already exists");
  }

  private RelDataType stored(String column, RelDataType type) {
    SqlTypeName name = type.getSqlTypeName();
    if (name == SqlTypeName.CHAR || name == SqlTypeName.BINARY) {
      SqlTypeName varying = name == SqlTypeName.CHAR ? SqlTypeName.VARCHAR : SqlTypeName.VARBINARY;
      return session.types().createSqlType(varying, type.getPrecision());
    }
    if (!Dialect.COLUMN_TYPES.contains(name)) {
      throw new StairjoinException(
          "Column '" + column + "': a table cannot hold the type " + Values.name(type));
    }
    return type;
  }

  private static RelDataType distinctNames(String owner, RelDataType rowType) {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String column : rowType.getFieldNames()) {
      if (!seen.add(column)) {
        throw new StairjoinException(
            "'" + owner + "' would have two columns named '" + column + "'. Rename one of them");
      }
    }
    return rowType;
  }

  private static String simple(SqlIdentifier name) {
    if (!name.isSimple()) {
      throw Places.error(
          name,
          "'"
              + name
              + "' is not a table of this connection: there are no schemas, and attached databases are read-only");
    }
    if (FileCall.isCall(name.getSimple())) {
      throw Places.error(name, "'" + name + "' cannot name a table");
    }
    return name.getSimple();
  }
}
