package dev.stairjoin.jdbc.session;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.join.Input;
import dev.stairjoin.jdbc.catalog.Entry;
import dev.stairjoin.jdbc.catalog.StatementSchema;
import dev.stairjoin.jdbc.catalog.StoredTable;
import dev.stairjoin.jdbc.dialect.Dialect;
import dev.stairjoin.jdbc.spi.Host;
import dev.stairjoin.jdbc.spi.Run;
import dev.stairjoin.rules.Plan;
import dev.stairjoin.rules.lower.LoweredQuery;
import dev.stairjoin.sql.StairjoinParser;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * What a table function sees of a statement. Its inputs are resolved in the statement's own schema,
 * so they share its snapshots and calls, and a change in them makes its plan stale.
 */
final class CallHost implements Host {
  private final Session session;
  private final StatementSchema schema;
  private final Compiler compiler;
  private final Map<List<String>, Input> inputs = new HashMap<>();
  private final Set<List<String>> opening = new HashSet<>();

  CallHost(Session session, StatementSchema schema, Compiler compiler) {
    this.session = session;
    this.schema = schema;
    this.compiler = compiler;
  }

  @Override
  public RelDataTypeFactory types() {
    return session.types();
  }

  @Override
  public boolean hasExternalAccess() {
    return session.externalAccess().isAllowed();
  }

  @Override
  public void requireExternalAccess(String feature) {
    session.externalAccess().require(feature);
  }

  @Override
  public @Nullable Input table(String name) {
    synchronized (session) {
      Entry entry = session.catalog().find(name);
      if (entry != null && schema.table(entry) instanceof StoredTable table) {
        return new Stored(schema, entry, table.getRowType(types()), table);
      }
      List<String> path =
          entry == null ? Splitter.on('.').splitToList(name) : List.of(entry.name());
      if (entry == null && (path.size() < 2 || schema.attached().find(path) == null)) {
        return null;
      }
      if (!inputs.containsKey(path)) {
        if (!opening.add(path)) {
          throw new StairjoinException(
              "the view '%s' is its own source. For a folder, write './%s'".formatted(name, name));
        }
        try {
          inputs.put(path, new Queried(path));
        } finally {
          opening.remove(path);
        }
      }
      return inputs.get(path);
    }
  }

  private record Stored(StatementSchema schema, Entry entry, RelDataType rowType, StoredTable table)
      implements Input {
    @Override
    public String name() {
      return entry.name();
    }

    @Override
    public boolean isComputed() {
      return false;
    }

    @Override
    public Function<Run, Table> reader(List<Integer> columns) {
      schema.fill(entry, columns);
      return run -> {
        Table data = table.data();
        return new Table(columns.stream().map(data::column).toList(), data.size());
      };
    }
  }

  /** A view or an attached table. */
  private final class Queried implements Input {
    private final List<String> path;
    private final RelDataType rowType;
    private final boolean computed;
    private final Map<List<Integer>, Plan> plans = new HashMap<>();

    Queried(List<String> path) {
      this.path = path;
      LoweredQuery whole = compiler.lower(select("*"));
      rowType = whole.rowType();
      computed = compiler.survey(whole.rel());
    }

    @Override
    public String name() {
      return String.join(".", path);
    }

    @Override
    public RelDataType rowType() {
      return rowType;
    }

    @Override
    public boolean isComputed() {
      return computed;
    }

    @Override
    public Function<Run, Table> reader(List<Integer> columns) {
      List<RelDataTypeField> fields = columns.stream().map(rowType.getFieldList()::get).toList();
      Plan plan;
      synchronized (session) {
        String list = fields.stream().map(field -> quoted(field.getName())).collect(joining(", "));
        plan =
            plans.computeIfAbsent(
                columns,
                unused -> compiler.plan(compiler.lower(select(list)).rel(), session.settings()));
      }
      return run -> {
        StoredTable rows = StoredTable.empty(types().createStructType(fields));
        rows.append(plan.run(run.context()));
        // Some operators answer a cancel by ending early.
        run.cancelCheck().run();
        return rows.data();
      };
    }

    private SqlNode select(String list) {
      String from = path.stream().map(CallHost::quoted).collect(joining("."));
      return StairjoinParser.parse("SELECT " + list + " FROM " + from, Dialect.PARSER);
    }
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
