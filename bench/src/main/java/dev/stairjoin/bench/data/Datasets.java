package dev.stairjoin.bench.data;

import static dev.stairjoin.bench.data.Column.conf;
import static dev.stairjoin.bench.data.Column.key;
import static dev.stairjoin.bench.data.Column.uniform;

import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The benchmark's data, with its sizes at scale 1. */
public final class Datasets {
  private static final int MILLION = 1_000_000;
  private static final Column CONF = conf(Distribution.UNIFORM);

  /** Half a percent of the rows share one key. */
  public static final Dataset HOT_KEY =
      twins(
          "hot-key",
          0.03,
          MILLION,
          new Column("k", row -> row.random().nextInt(200) == 0 ? -1 : row.key(10)),
          CONF);

  /** The better half of each table has keys that the other table lacks. */
  public static final Dataset BEST_NEVER_JOIN =
      new Dataset(
          "best-never-join",
          0.03,
          table(
              "r",
              MILLION,
              new Column("k", row -> row.merit() > 0.5 ? row.size() + row.key(10) : row.key(10)),
              CONF),
          table(
              "s",
              MILLION,
              new Column("k", row -> row.merit() > 0.5 ? ~row.key(10) : row.key(10)),
              CONF));

  public static final Dataset STRING_KEYS =
      twins(
          "string-keys",
          0.01,
          MILLION,
          new Column(
              "k",
              row -> "key-" + (int) (row.size() / 10.0 * Math.pow(row.random().nextDouble(), 2.2))),
          new Column("conf", row -> Math.round(100 * row.merit()) / 100.0));

  public static final Dataset POINTS =
      twins("points", 0.05, 20_000, uniform("x", 1000), uniform("y", 1000), CONF);

  /** Ten rows share each pair of keys. */
  public static final Dataset COMPOSITE_KEYS =
      twins(
          "composite-keys",
          0.03,
          MILLION,
          key("a", 1000),
          new Column("b", row -> "region-" + row.random().nextInt(100)),
          CONF);

  /** Two rankings of documents, which have half of them in common. */
  public static final Dataset RANKINGS =
      new Dataset(
          "rankings",
          0.1,
          table("r", MILLION, new Column("k", Column.Row::uniqueKey), CONF),
          table("s", MILLION, new Column("k", row -> row.id() + row.size() / 2), CONF));

  public static final Dataset STAR =
      new Dataset(
          "star",
          0.01,
          table("hub", MILLION, key("a", 10), key("b", 10), key("c", 10), CONF),
          table("t1", 300_000, key("k", 3), CONF),
          table("t2", 300_000, key("k", 3), CONF),
          table("t3", 300_000, key("k", 3), CONF));

  public static final Dataset BRIDGE =
      new Dataset(
          "bridge",
          0.02,
          table("r", MILLION, key("k", 4), CONF),
          table("bridge", MILLION, key("a", 4), key("b", 4)),
          table("s", MILLION, key("k", 4), CONF));

  /** The price rises with the score. The fee has the same range, and does not. */
  public static final Dataset OFFERS =
      twins(
          "offers",
          0.005,
          300_000,
          key("k", 300),
          new Column("score", Column.Row::merit),
          new Column("price", row -> 60 * row.merit() + row.random().nextDouble(40)),
          new Column("fee", row -> row.random().nextDouble(60) + row.random().nextDouble(40)));

  /** Each a has ten rows of r, and each k ten rows of either table. */
  public static final Dataset HIERARCHY =
      new Dataset(
          "hierarchy",
          0.01,
          table("r", MILLION, key("a", 10), key("k", 10), uniform("conf", 0.3)),
          table("s", MILLION, key("k", 10), uniform("conf", 0.3)));

  /** Each of 100,000 values of a reaches 8 x, each of which reaches the same 8 y. */
  public static final Dataset ENTANGLED =
      new Dataset(
          "entangled",
          0.01,
          table(
              "r",
              800_000,
              new Column("a", row -> row.id() / 8),
              new Column("x", row -> row.id() % Math.max(1, row.size() / 100)),
              uniform("conf", 0.5)),
          table(
              "s",
              64_000,
              new Column("x", row -> row.id() / 8),
              new Column("y", row -> row.id() / 64 * 8 + row.id() % 8),
              uniform("conf", 0.5)),
          table("t", 8_000, new Column("y", Column.Row::id), uniform("conf", 0.5)));

  private Datasets() {}

  /** Tables r and s, whose keys have ten rows each. */
  public static Dataset pair(int rows, Distribution distribution) {
    return twins(
        distribution.label() + "-" + rows, 30_000.0 / rows, rows, key("k", 10), conf(distribution));
  }

  /** Each row has one partner, and their confidences add up to exactly 1. */
  public static Dataset opposed(int rows) {
    return new Dataset(
        "opposed-" + rows,
        100_000.0 / rows,
        table(
            "r",
            rows,
            new Column("k", Column.Row::id),
            new Column("conf", row -> step(row.seed(), row.id()))),
        table(
            "s",
            rows,
            new Column("k", Column.Row::uniqueKey),
            new Column("conf", row -> 1 - step(row.seed(), row.uniqueKey()))));
  }

  /** Tables t1, t2 and so on, of edges from a to b. */
  public static Dataset edges(int tables, int rows, int rowsPerKey, double naiveScale) {
    return new Dataset(
        "edges-" + tables + "x" + rows + "-" + rowsPerKey,
        naiveScale,
        IntStream.rangeClosed(1, tables)
            .mapToObj(i -> table("t" + i, rows, key("a", rowsPerKey), key("b", rowsPerKey), CONF))
            .toArray(Table[]::new));
  }

  public static Dataset published(Path data, String name, String file, double naiveScale) {
    return new Dataset(name, naiveScale, new Table.Published(data.resolve(name).resolve(file)));
  }

  /** A multiple of 2^-30 that depends on the key alone, so that 1 minus it is exact. */
  private static double step(long seed, int key) {
    return new SplittableRandom(seed << 32 ^ key).nextInt(1 << 30) * 0x1p-30;
  }

  private static Dataset twins(String name, double naiveScale, int rows, Column... columns) {
    return new Dataset(name, naiveScale, table("r", rows, columns), table("s", rows, columns));
  }

  private static Table table(String name, int rows, Column... columns) {
    return new Table.Generated(name, rows, List.of(columns));
  }
}
