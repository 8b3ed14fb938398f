package dev.stairjoin.bench.measure;

import static java.util.Objects.requireNonNullElse;

import dev.stairjoin.bench.data.Dataset;
import dev.stairjoin.bench.engine.Client;
import dev.stairjoin.bench.engine.Engine;
import dev.stairjoin.bench.engine.Query;
import dev.stairjoin.bench.engine.Work;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * A query over loaded tables, against its rivals and then, on smaller tables, the naive plans.
 *
 * @param naiveScale the largest scale at which the naive plans run
 * @param onCalcite whether stock Calcite can run it
 */
public record WarmQuery(
    String name,
    Dataset dataset,
    Query query,
    List<Rival> rivals,
    double naiveScale,
    boolean onCalcite)
    implements Case {

  /** Code on the JVM is repeated for longer, as it has yet to be compiled. */
  private static final int JVM_FACTOR = 2;

  public WarmQuery(String name, Dataset dataset, Query query, Rival... rivals) {
    this(name, dataset, query, List.of(rivals), dataset.naiveScale(), true);
  }

  public WarmQuery withoutCalcite() {
    return new WarmQuery(name, dataset, query, rivals, naiveScale, false);
  }

  /** For a query whose naive plan sorts the whole join, which is far slower than building it. */
  public WarmQuery sortingAll() {
    return new WarmQuery(name, dataset, query, rivals, naiveScale / 10, onCalcite);
  }

  @Override
  public List<Line> run(Workbench bench) throws Exception {
    if (!dataset.isAvailable()) {
      return List.of(new Line(name).note("skipped: no " + dataset.name() + " in --data"));
    }
    Options options = bench.options;
    Timing ours = timeOurs(bench, options.scale, options.seconds);
    Line first = new Line(name).ours(ours);
    if (query.mostRows()
        == Long.MAX_VALUE) { // EXPLAIN ANALYZE would not stop where the client does.
      first.read(Work.of(bench.connection(Engine.STAIRJOIN, dataset), query.text(0)));
    }
    List<Line> lines = new ArrayList<>();
    for (Rival rival : rivals) {
      if (rival.engine() == Engine.STAIRJOIN || !options.onlyStairjoin) {
        Line line = lines.isEmpty() ? first : new Line(name).ours(ours);
        lines.add(compare(bench, rival, ours, line));
      }
    }
    if (options.runsNaive()) {
      addNaive(bench, first);
    }
    return lines.isEmpty() ? List.of(first) : lines;
  }

  private Line compare(Workbench bench, Rival rival, Timing earlier, Line line) throws Exception {
    try {
      Timing theirs = time(bench, rival, bench.options.scale, bench.options.seconds);
      // A rival on Stairjoin inherits the code that our runs compiled, so we get a second turn.
      Timing ours =
          rival.engine() == Engine.STAIRJOIN
              ? timeOurs(bench, bench.options.scale, bench.options.seconds)
              : earlier;
      line.ours(ours).against(rival.name(), ours, theirs, rival.target());
      return rival.sharesAnswer() ? line.check(rival.name(), ours, theirs) : line;
    } catch (SQLException e) {
      return line.fail(rival.name() + ": " + e.getMessage());
    }
  }

  private void addNaive(Workbench bench, Line line) throws Exception {
    double scale = Math.min(bench.options.scale, naiveScale);
    double budget = bench.options.seconds / 8;
    Timing ours = timeOurs(bench, scale, budget);
    Timing naive = time(bench, Rival.NO_REWRITE, scale, budget);
    line.naive(scale, ours, naive).check(Rival.NO_REWRITE.name(), ours, naive);
    if (onCalcite) {
      Timing stock = time(bench, Rival.CALCITE, scale, budget);
      line.calcite(stock).check(Rival.CALCITE.name(), ours, stock);
    }
  }

  private Timing timeOurs(Workbench bench, double scale, double budget) throws Exception {
    Connection connection = bench.connection(Engine.STAIRJOIN, dataset, scale);
    try (Client client = new Client(connection, query, bench.options.timeout)) {
      client.run(1); // Loads and sorts the tables.
      return Timing.of(client::run, 2, JVM_FACTOR * budget);
    }
  }

  private Timing time(Workbench bench, Rival rival, double scale, double budget) throws Exception {
    Connection connection = bench.connection(rival.engine(), dataset, scale);
    for (String sql : rival.before()) {
      Engine.execute(connection, sql);
    }
    int timeout = bench.options.timeout;
    double seconds = rival.engine() == Engine.DUCKDB ? budget : JVM_FACTOR * budget;
    try (Client client =
        new Client(connection, requireNonNullElse(rival.query(), query), timeout)) {
      return Timing.orTimeout(client::run, seconds, timeout);
    } finally {
      for (String sql : rival.after()) {
        Engine.execute(connection, sql);
      }
    }
  }
}
