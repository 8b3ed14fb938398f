package dev.stairjoin.spark;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** What {@code bench/run spark} runs: the same SQL with the extension off and on. */
public final class SparkBench {
  private static final String JOIN = "FROM r JOIN s ON r.k = s.k";
  private static final String TOP =
      "SELECT r.conf * s.conf AS c, r.id, s.id " + JOIN + " ORDER BY c DESC LIMIT 100";
  private static final String COUNT = "SELECT count(*) " + JOIN + " WHERE r.conf * s.conf >= ";

  /** A key's level is uniform, and the same in r and s. */
  private static final String LEVEL = "pmod(xxhash64(k), 1000003) / 1000003D";

  private static final Tables UNIFORM = new Tables("uniform", 1, 0.1, "u", "u");
  private static final Tables OPPOSED =
      new Tables(
          "opposed",
          1,
          0.1,
          "0.99 * " + LEVEL + " + 0.01 * u",
          "0.99 * (1 - " + LEVEL + ") + 0.01 * u");

  private static final List<Case> CASES =
      List.of(
          new Case("top-100", UNIFORM, TOP),
          new Case("anti-correlated", OPPOSED, TOP),
          new Case("threshold-0.99", UNIFORM, COUNT + "0.99"),
          new Case("threshold-0.6", UNIFORM, COUNT + "0.6"),
          new Case("small-table", new Tables("small", 0.001, 0.1, "u", "u"), TOP),
          new Case("small-all-match", new Tables("all-match", 0.001, 0.001, "u", "u"), TOP),
          new Case("small-ten-match", new Tables("ten-match", 0.001, 0.0001, "u", "u"), TOP),
          new Case(
              "small-anti-correlated",
              new Tables("small-opposed", 0.001, 0.1, OPPOSED.r, OPPOSED.s),
              TOP));

  /**
   * The confidences of r and s, in which u is uniform. The rows of s and the keys are shares of the
   * rows of r.
   */
  private record Tables(String name, double share, double keys, String r, String s) {}

  private record Case(String name, Tables tables, String sql) {}

  private record Run(double seconds, long bytesShuffled, List<Object> scores) {}

  private final SparkSession spark;
  private final Path folder;
  private final long rows = Long.getLong("stairjoin.rows", 10_000_000);
  private final int runs = Integer.getInteger("stairjoin.runs", 3);

  private SparkBench(SparkSession spark, Path folder) {
    this.spark = spark;
    this.folder = folder;
  }

  public static void main(String[] args) throws IOException {
    List<String> names = CASES.stream().map(Case::name).toList();
    List<String> chosen = args.length == 0 ? names : List.of(args);
    if (!names.containsAll(chosen)) {
      System.err.println("Usage: bench/run spark [" + String.join("|", names) + "]...");
      System.exit(2);
    }
    Path folder = Files.createTempDirectory("stairjoin-spark");
    boolean agreed = true;
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.sql.extensions", StairjoinExtensions.class.getName())
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .getOrCreate()) {
      System.out.println(
          "| Case | Stock | Stairjoin | Speed-up | Stock shuffles | Stairjoin shuffles | Answers |");
      System.out.println("|---|---|---|---|---|---|---|");
      SparkBench bench = new SparkBench(spark, folder);
      for (String name : chosen) {
        agreed &= bench.report(CASES.get(names.indexOf(name)));
      }
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    System.exit(agreed ? 0 : 1);
  }

  /** The two take turns, and the first run of each only warms up. */
  private boolean report(Case each) {
    open("r", each.tables, rows, each.tables.r);
    open("s", each.tables, (long) (rows * each.tables.share), each.tables.s);
    List<Run> stockRuns = new ArrayList<>();
    List<Run> ourRuns = new ArrayList<>();
    for (int run = 0; run <= runs; run++) {
      stockRuns.add(time(each.sql, false));
      ourRuns.add(time(each.sql, true));
    }
    Run stock = median(stockRuns);
    Run ours = median(ourRuns);
    boolean agreed = ourRuns.stream().allMatch(run -> run.scores.equals(stock.scores));
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f s | %.2f s | %.1fx | %.1f MB | %.1f MB | %s |%n",
        each.name,
        stock.seconds,
        ours.seconds,
        stock.seconds / ours.seconds,
        stock.bytesShuffled / 1e6,
        ours.bytesShuffled / 1e6,
        agreed ? "equal" : "DIFFER");
    return agreed;
  }

  private void open(String table, Tables tables, long count, String conf) {
    Path files = folder.resolve(tables.name + "-" + table);
    if (!Files.exists(files)) {
      spark
          .range(0, count, 1, 2)
          .selectExpr(
              "id",
              "pmod(xxhash64(id, '%s'), %d) AS k"
                  .formatted(table, Math.max(1, (long) (rows * tables.keys))),
              "rand(%d) AS u".formatted(1000 * table.hashCode()))
          .selectExpr("id", "k", conf + " AS conf")
          .write()
          .parquet(files.toString());
    }
    spark.read().parquet(files.toString()).createOrReplaceTempView(table);
  }

  private Run time(String sql, boolean enabled) {
    spark.conf().set("spark.stairjoin.enabled", enabled);
    List<Row> answer = new ArrayList<>();
    long[] nanos = new long[1];
    Work work =
        Work.of(
            spark,
            () -> {
              long start = System.nanoTime();
              answer.addAll(spark.sql(sql).collectAsList());
              nanos[0] = System.nanoTime() - start;
            });
    return new Run(
        nanos[0] / 1e9, work.bytesShuffled, answer.stream().map(row -> row.get(0)).toList());
  }

  private static Run median(List<Run> runs) {
    List<Run> warm = runs.stream().skip(1).sorted(Comparator.comparing(Run::seconds)).toList();
    return warm.get(warm.size() / 2);
  }
}
