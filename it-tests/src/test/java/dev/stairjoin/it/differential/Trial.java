package dev.stairjoin.it.differential;

import dev.stairjoin.it.Database;
import dev.stairjoin.it.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** One seed: a set of tables in both engines, and the queries that are put to them. */
final class Trial implements AutoCloseable {
  private final Dice dice;
  private final Path folder;
  private final Tables tables;
  private final Database stairjoin;
  private final Database duckDb;
  private final Queries queries;

  Trial(Dice dice, int rows, Path folder) throws IOException, SQLException {
    this.dice = dice;
    this.folder = folder;
    tables = new Tables(dice, rows, folder);
    stairjoin = tables.large ? Database.on(folder) : Database.empty();
    duckDb = Database.duckDb();
    // As written, each join has a selective key. Reordered, a cycle's coarse key may come first.
    duckDb.execute("SET disabled_optimizers = 'join_order'");
    stairjoin.execute(tables.forStairjoin().toArray(String[]::new));
    duckDb.execute(tables.forDuckDb().toArray(String[]::new));
    queries = new Queries(dice, tables, duckDb);
  }

  /** Checks a new query under several settings, and returns its report under the default ones. */
  Report checkNextQuery() throws SQLException {
    Query query = queries.next();
    Object[] parameters = query.parameters().toArray();
    // Drawn first, so that a failure does not change the queries that follow.
    List<List<String>> variants =
        List.of(varied(), varied(), settings("auto", "auto", "auto", "auto", "auto"));
    List<String> current = List.of("SET rewrite = false");
    try {
      Oracle oracle = new Oracle(query, duckDb);
      List<List<Object>> naive = tables.large ? null : stairjoin.naive(query.sql(), parameters);
      if (naive != null) {
        oracle.check(naive);
      }
      for (List<String> settings : variants) {
        current = settings;
        stairjoin.execute(settings.toArray(String[]::new));
        try {
          List<List<Object>> answer = stairjoin.query(query.sql(), parameters);
          oracle.check(answer);
          if (naive != null) {
            oracle.checkSameKeys(naive, answer);
          }
        } catch (SQLException e) {
          boolean starved = !settings.contains("SET memory_limit = 'auto'");
          if (!starved || !e.getMessage().contains("has outgrown memory_limit")) {
            throw e;
          }
        }
      }
      return stairjoin.analyze(query.sql(), parameters);
    } catch (SQLException | RuntimeException | AssertionError e) {
      throw new AssertionError(e.getMessage() + "\n" + script(query, current), e);
    }
  }

  /** Blocks and memory are tiny next to the tables, but not so tiny that a run takes minutes. */
  private List<String> varied() {
    int unit = tables.large ? tables.size() / 16 : 1;
    return settings(
        dice.pick("auto", "widening", "widening", "blocks", "threshold1", "threshold2"),
        dice.pick("auto", "filter", "probabilistic", "deterministic", "deterministic"),
        "" + unit * dice.pick(1, 2, 3, 7),
        "" + unit * dice.pick(1, 2, 5),
        dice.percent(60)
            ? "auto"
            : tables.large ? Math.max(100, tables.size() / 100) + "KB" : dice.pick("1KB", "4KB"));
  }

  private static List<String> settings(
      String algorithm, String constraints, String block, String scan, String memory) {
    return List.of(
        "SET algorithm = '" + algorithm + "'",
        "SET constraints = '" + constraints + "'",
        "SET block_rows = '" + block + "'",
        "SET scan_rows = '" + scan + "'",
        "SET memory_limit = '" + memory + "'");
  }

  private String script(Query query, List<String> settings) {
    List<String> statements = new ArrayList<>(tables.forStairjoin());
    statements.addAll(settings);
    statements.add(query.sql());
    return (tables.large ? "-- Run on " + folder + "\n" : "")
        + String.join(";\n", statements)
        + ";\n-- Parameters: "
        + query.parameters()
        + "\n/* DuckDB ran:\n"
        + query.unlimited()
        + query.tail()
        + " */";
  }

  @Override
  public void close() throws SQLException {
    stairjoin.close();
    duckDb.close();
  }
}
