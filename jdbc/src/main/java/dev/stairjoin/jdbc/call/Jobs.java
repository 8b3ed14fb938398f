package dev.stairjoin.jdbc.call;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.stairjoin.jdbc.catalog.StoredTable;
import dev.stairjoin.jdbc.spi.Call;
import dev.stairjoin.jdbc.spi.Job;
import dev.stairjoin.jdbc.spi.Run;
import dev.stairjoin.jdbc.spi.TableFunction;
import dev.stairjoin.rules.naive.Variables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Linq4j;

/** The calls of one execution. Each is computed at most once. */
public final class Jobs {
  private static final String VARIABLE = "stairjoin.jobs";

  private final DataContext context;
  private final Map<TableFunction, Job> jobs = new LinkedHashMap<>();
  private final Map<CallTable, StoredTable> computed = new HashMap<>();
  private final Uses uses;

  Jobs(List<CallTable> tables, Uses uses, Run outer) {
    this.uses = uses;
    context = new Variables(outer.context(), Map.of(VARIABLE, this));
    Run run = new Run(outer.host(), context, outer.seed(), outer.progress());
    Map<TableFunction, List<Call>> calls = new LinkedHashMap<>();
    for (CallTable table : tables) {
      calls
          .computeIfAbsent(table.function, unused -> new ArrayList<>())
          .add(new Call(table.name, table.arguments.boundIn(context), uses.demand(table, context)));
    }
    calls.forEach((function, own) -> jobs.put(function, function.start(own, run)));
  }

  /** The context in which to run the plan. */
  public DataContext context() {
    return context;
  }

  public String explain() {
    return jobs.values().stream().map(job -> "\n" + job.explain()).collect(joining());
  }

  public String report() {
    return jobs.entrySet().stream()
        .map(job -> job.getValue().report(uses.joinsOf(job.getKey())))
        .collect(joining());
  }

  static Jobs in(DataContext context) {
    return (Jobs) requireNonNull(context.get(VARIABLE));
  }

  /** One call may read another, so this is reentrant. */
  synchronized StoredTable rows(CallTable call) {
    StoredTable table = computed.get(call);
    if (table == null) {
      table = StoredTable.empty(call.signature.rowType());
      table.append(Linq4j.asEnumerable(requireNonNull(jobs.get(call.function)).rows(call.name)));
      computed.put(call, table);
    }
    return table;
  }
}
