package dev.stairjoin.jdbc.session;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.jdbc.attach.AttachedSchemas;
import dev.stairjoin.jdbc.catalog.Entry;
import dev.stairjoin.jdbc.catalog.FileEntry;
import dev.stairjoin.jdbc.catalog.SetEntry;
import dev.stairjoin.jdbc.dialect.Values;
import dev.stairjoin.rules.Settings;
import dev.stairjoin.sql.statement.SqlAttach;
import dev.stairjoin.sql.statement.SqlCopy;
import dev.stairjoin.sql.statement.SqlCreateTable;
import dev.stairjoin.sql.statement.SqlCreateView;
import dev.stairjoin.sql.statement.SqlDetach;
import dev.stairjoin.sql.statement.SqlDropObject;
import dev.stairjoin.sql.statement.SqlExplainQuery;
import dev.stairjoin.sql.statement.SqlShowTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlDescribeTable;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlExplainFormat;
import org.apache.calcite.sql.SqlExplainLevel;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlInsert;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSetOption;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Picks the command for each kind of statement, and holds those that only report or set. */
final class Commands {
  private final Session session;
  private final AtomicBoolean cancelFlag;

  Commands(Session session, AtomicBoolean cancelFlag) {
    this.session = session;
    this.cancelFlag = cancelFlag;
  }

  Command compile(SqlNode statement) {
    if (statement.isA(SqlKind.QUERY)) {
      return query(statement).command();
    } else if (statement instanceof SqlExplainQuery explain) {
      return explain(explain.query(), explain.analyze());
    } else if (statement instanceof SqlExplain explain) {
      return explain(explain);
    } else if (statement instanceof SqlInsert insert && !insert.isUpsert()) {
      return Insert.compile(session, insert, cancelFlag);
    } else if (statement instanceof SqlCreateTable create) {
      return new Definitions(session).createTable(create, cancelFlag);
    } else if (statement instanceof SqlCreateView create) {
      return new Definitions(session).createView(create);
    } else if (statement instanceof SqlDropObject drop) {
      return new Definitions(session).drop(drop);
    } else if (statement instanceof SqlCopy copy) {
      return Copy.compile(session, copy, cancelFlag);
    } else if (statement instanceof SqlAttach attach) {
      return Attachments.attach(session, attach);
    } else if (statement instanceof SqlDetach detach) {
      return Attachments.detach(session, detach);
    } else if (statement instanceof SqlShowTables) {
      return showTables();
    } else if (statement instanceof SqlDescribeTable describe && describe.getColumn() == null) {
      return describe(describe.getTable());
    } else if (statement instanceof SqlSetOption set) {
      return set(set);
    }
    String kind =
        switch (statement.getKind()) {
          case INSERT -> "UPSERT";
          case PROCEDURE_CALL -> "CALL";
          case DESCRIBE_TABLE -> "DESCRIBE of one column";
          case DESCRIBE_SCHEMA, UPDATE, DELETE, MERGE -> statement.getKind().sql.replace('_', ' ');
          default -> "This statement";
        };
    throw new StairjoinException(
        kind
            + " is not supported. Beside queries there are CREATE TABLE, INSERT, CREATE VIEW, DROP,"
            + " COPY, ATTACH, DETACH, EXPLAIN, SHOW TABLES, DESCRIBE and SET");
  }

  private Query query(SqlNode query) {
    return new Compiler(session, cancelFlag).query(query);
  }

  private Command explain(SqlExplain explain) {
    if (explain.getFormat() != SqlExplainFormat.TEXT
        || explain.getDepth() != SqlExplain.Depth.PHYSICAL
        || explain.getDetailLevel() != SqlExplainLevel.EXPPLAN_ATTRIBUTES) {
      throw new StairjoinException("EXPLAIN takes no options other than ANALYZE");
    }
    return explain(explain.getExplicandum(), false);
  }

  private Command explain(SqlNode statement, boolean analyze) {
    if (!statement.isA(SqlKind.QUERY)) {
      throw new StairjoinException("EXPLAIN takes a query, not " + statement.getKind());
    }
    Query query = query(statement);
    RelDataType rowType = textColumns("plan");
    return new Command(
        rowType,
        query.parameterTypes(),
        (parameters, flag) -> {
          String plan = analyze ? query.analyze(parameters, flag) : query.explain(parameters, flag);
          return new Result.Rows(rowType, Linq4j.singletonEnumerable(new Object[] {plan}));
        },
        query::isCurrent);
  }

  private Command showTables() {
    RelDataType rowType = textColumns("name", "kind", "file");
    return Command.direct(
        rowType,
        (parameters, flag) -> {
          List<@Nullable Object[]> rows = new ArrayList<>();
          for (Entry entry : session.catalog().entries()) {
            String path = entry instanceof FileEntry file ? file.path().toString() : null;
            path = entry instanceof SetEntry member ? member.location() : path;
            rows.add(new @Nullable Object[] {entry.name(), entry.kind(), path});
          }
          for (AttachedSchemas.Listing listing : session.attached(flag).list()) {
            String kind = listing.table().isView() ? "attached view" : "attached table";
            rows.add(new @Nullable Object[] {listing.path(), kind, null});
          }
          return new Result.Rows(rowType, Linq4j.asEnumerable(rows));
        });
  }

  private Command describe(SqlIdentifier name) {
    RelDataType rowType = textColumns("name", "type", "nullable");
    return Command.direct(
        rowType,
        (parameters, flag) -> {
          List<@Nullable Object[]> rows = new ArrayList<>();
          RelDataType described =
              name.isSimple()
                  ? session.rowType(new Definitions(session).existing(name), flag)
                  : Attachments.rowType(session, name, flag);
          for (RelDataTypeField field : described.getFieldList()) {
            RelDataType type = field.getType();
            rows.add(
                new Object[] {
                  field.getName(), Values.name(type), type.isNullable() ? "YES" : "NO"
                });
          }
          return new Result.Rows(rowType, Linq4j.asEnumerable(rows));
        });
  }

  private Command set(SqlSetOption set) {
    SqlNode value = set.getValue();
    if (value == null || (set.getScope() != null && !set.getScope().equalsIgnoreCase("SESSION"))) {
      throw new StairjoinException(
          "Write SET name = value. The settings are " + String.join(", ", Settings.NAMES));
    }
    String name = text(set.name()).toLowerCase(Locale.ROOT);
    return Command.direct(
        null,
        (parameters, flag) -> {
          session.set(name, text(value));
          return new Result.Count(0);
        });
  }

  private static String text(SqlNode node) {
    if (node instanceof SqlLiteral literal) {
      return literal.getValue() == null ? "NULL" : String.valueOf(literal.toValue());
    }
    return node.toString();
  }

  private RelDataType textColumns(String... names) {
    RelDataTypeFactory.Builder columns = session.types().builder();
    for (String name : names) {
      columns.add(name, SqlTypeName.VARCHAR).nullable(true);
    }
    return columns.build();
  }
}
