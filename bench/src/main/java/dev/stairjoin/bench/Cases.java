package dev.stairjoin.bench;

import static dev.stairjoin.bench.data.Distribution.UNIFORM;
import static dev.stairjoin.bench.engine.Query.around;
import static dev.stairjoin.bench.engine.Query.creeping;
import static dev.stairjoin.bench.engine.Query.ranked;
import static dev.stairjoin.bench.engine.Query.top;
import static dev.stairjoin.bench.measure.Rival.duckDb;
import static dev.stairjoin.bench.measure.Rival.plainSql;
import static dev.stairjoin.bench.measure.Rival.postFilter;

import dev.stairjoin.bench.data.Dataset;
import dev.stairjoin.bench.data.Datasets;
import dev.stairjoin.bench.data.Distribution;
import dev.stairjoin.bench.engine.Answer.Order;
import dev.stairjoin.bench.engine.Query;
import dev.stairjoin.bench.measure.AttachedQuery;
import dev.stairjoin.bench.measure.Case;
import dev.stairjoin.bench.measure.FirstQuery;
import dev.stairjoin.bench.measure.Footprint;
import dev.stairjoin.bench.measure.LargerThanHeap;
import dev.stairjoin.bench.measure.WarmQuery;
import dev.stairjoin.bench.measure.WholeProcess;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Every case and its target. Cases that share a dataset stand together, so it is loaded once. */
final class Cases {
  private static final int MILLION = 1_000_000;
  private static final String PAIRS =
      "SELECT r.id, s.id, r.conf * s.conf AS score FROM r JOIN s ON r.k = s.k";
  private static final Query TOP_100 = top(100, PAIRS);

  private Cases() {}

  /** The public sets are looked for in {@code data}. */
  static List<Case> all(Path data) {
    return Stream.of(
            uniform(),
            unkind(),
            shapes(),
            budgets(data),
            hops(Datasets.published(data, "nl27k", "facts.tsv.gz", 0.02)),
            hops(Datasets.published(data, "cn15k", "facts.tsv.gz", 0.05)),
            MergeCases.all(data),
            List.of(
                new AttachedQuery("postgres-top-1m", MILLION, TOP_100, 20),
                readme(),
                new LargerThanHeap("large", Datasets.pair(20 * MILLION, UNIFORM))))
        .<Case>flatMap(List::stream)
        .toList();
  }

  private static List<Case> uniform() {
    Dataset medium = Datasets.pair(MILLION, UNIFORM);
    Dataset large = Datasets.pair(10 * MILLION, UNIFORM);
    String threshold = PAIRS + " WHERE r.conf * s.conf >= ?";
    String prefiltered = threshold + " AND r.conf >= 0.95 AND s.conf >= 0.95";
    Query sorted = ranked(PAIRS + " WHERE r.id <> ? ORDER BY score DESC", run -> run);
    return List.of(
        new WarmQuery("top-1m-adhoc", medium, TOP_100, duckDb(20)),
        new WarmQuery("top-1m-prepared", medium, TOP_100.asPrepared(), duckDb(200)),
        new WarmQuery(
            "threshold-high",
            medium,
            ranked(threshold, creeping("0.95")).in(Order.NONE),
            duckDb(15)),
        new WarmQuery(
            "threshold-prefiltered",
            medium,
            ranked(prefiltered, creeping("0.95")).in(Order.NONE),
            duckDb(1)),
        new WarmQuery(
            "threshold-low",
            medium,
            ranked(threshold, creeping("0.001")).in(Order.NONE),
            duckDb(2)),
        new WarmQuery("sorted-first-1000", medium, sorted.fetching(1000), duckDb(50)).sortingAll(),
        new WarmQuery("sorted-all", medium, sorted, duckDb(1)).sortingAll(),
        new WarmQuery("huge-k", medium, top(2 * MILLION, PAIRS), duckDb(2)).sortingAll(),
        new WarmQuery("top-10k-adhoc", Datasets.pair(10_000, UNIFORM), TOP_100, duckDb(1)),
        new FirstQuery("first-query", large, TOP_100, 1),
        new Footprint("memory", large, TOP_100, 0.5),
        new WarmQuery("top-10m-adhoc", large, TOP_100, duckDb(200)),
        new WarmQuery("top-10m-prepared", large, TOP_100.asPrepared(), duckDb(1000)));
  }

  private static List<Case> unkind() {
    String sum = "SELECT r.id, s.id, r.conf + s.conf AS score FROM r JOIN s ON r.k = s.k";
    Query byIds = ranked(PAIRS + " ORDER BY score DESC, r.id, s.id LIMIT ?", around(100));
    String near =
        """
        SELECT r.id, s.id, r.conf * s.conf AS score
        FROM r JOIN s ON (r.x - s.x) * (r.x - s.x) + (r.y - s.y) * (r.y - s.y) <= 100""";
    return List.of(
        spread(UNIFORM, 1),
        spread(Distribution.SKEWED_LOW, 2),
        spread(Distribution.SKEWED_HIGH, 3),
        spread(Distribution.TIED, 4),
        new WarmQuery("hot-key", Datasets.HOT_KEY, TOP_100, duckDb(2)),
        new WarmQuery("best-never-join", Datasets.BEST_NEVER_JOIN, TOP_100, duckDb(2)),
        new WarmQuery("anti-correlated", Datasets.opposed(5 * MILLION), TOP_100, duckDb(2)),
        new WarmQuery("equal-sums", Datasets.opposed(3 * MILLION), top(100, sum), duckDb(1)),
        new WarmQuery("string-keys", Datasets.STRING_KEYS, byIds.in(Order.TOTAL), duckDb(20)),
        new WarmQuery("distance", Datasets.POINTS, top(100, near), duckDb(100)));
  }

  private static Case spread(Distribution distribution, int seedOffset) {
    Dataset dataset = Datasets.pair(MILLION, distribution).reseeded(seedOffset);
    return new WarmQuery("conf-" + distribution.label(), dataset, TOP_100, duckDb(2));
  }

  private static List<Case> shapes() {
    Dataset edges = Datasets.edges(4, MILLION, 10, 0.0005);
    String union =
        """
        SELECT u.id, t3.id, u.conf * t3.conf AS score
        FROM (SELECT id, b, conf FROM t1 UNION ALL SELECT id, b, conf FROM t2) u
        JOIN t3 ON u.b = t3.a""";
    String star =
        """
        SELECT hub.id, t1.id, t2.id, t3.id, hub.conf * t1.conf * t2.conf * t3.conf AS score
        FROM hub JOIN t1 ON hub.a = t1.k JOIN t2 ON hub.b = t2.k JOIN t3 ON hub.c = t3.k""";
    String bridged =
        """
        SELECT r.id, s.id, r.conf * s.conf AS score
        FROM r JOIN bridge ON r.k = bridge.a JOIN s ON bridge.b = s.k""";
    String composite =
        "SELECT r.id, s.id, r.conf * s.conf AS score FROM r JOIN s ON r.a = s.a AND r.b = s.b";
    String hybrid =
        """
        SELECT r.id, s.id, 0.3 * COALESCE(r.conf, 0) + 0.7 * COALESCE(s.conf, 0) AS score
        FROM r %s JOIN s ON r.k = s.k""";
    return List.of(
        new WarmQuery("union-all", edges, top(100, union), duckDb(2)),
        new WarmQuery("chain-3", edges, top(100, chain(3)), duckDb(100)),
        new WarmQuery("chain-4", edges, top(100, chain(4)), duckDb(500)),
        new WarmQuery("chain-8", Datasets.edges(8, 100_000, 2, 0.02), top(100, chain(8)), duckDb(2))
            .withoutCalcite(),
        new WarmQuery(
            "triangle",
            Datasets.edges(3, 300_000, 30, 0.03),
            top(100, chain(3) + " AND t3.b = t1.a"),
            duckDb(2)),
        new WarmQuery("star-4", Datasets.STAR, top(100, star), duckDb(2)),
        new WarmQuery("certain-middle", Datasets.BRIDGE, top(100, bridged), duckDb(2)),
        new WarmQuery("composite-keys", Datasets.COMPOSITE_KEYS, top(100, composite), duckDb(2)),
        new WarmQuery(
            "outer-left", Datasets.RANKINGS, top(100, hybrid.formatted("LEFT")), duckDb(2)),
        new WarmQuery(
            "outer-full", Datasets.RANKINGS, top(100, hybrid.formatted("FULL")), duckDb(2)));
  }

  private static String chain(int length) {
    StringBuilder score = new StringBuilder("t1.conf");
    StringBuilder from = new StringBuilder("t1");
    for (int i = 2; i <= length; i++) {
      score.append(" * t%s.conf".formatted(i));
      from.append(" JOIN t%s ON t%s.b = t%s.a".formatted(i, i - 1, i));
    }
    return "SELECT t1.id, t%s.id, %s AS score FROM %s".formatted(length, score, from);
  }

  private static List<Case> budgets(Path data) {
    double nearly = 1 / 1.2;
    Query dinners =
        top(
            10,
            """
            SELECT a.id, b.id, c.id, d.id, a.rating + b.rating + c.rating + d.rating AS score
            FROM restaurants a
            JOIN restaurants b ON a.locality = b.locality AND a.id < b.id
            JOIN restaurants c ON b.locality = c.locality AND b.id < c.id
            JOIN restaurants d ON c.locality = d.locality AND c.id < d.id
            WHERE a.country = 'India' AND b.country = 'India'
              AND c.country = 'India' AND d.country = 'India'
              AND a.cost_for_two + b.cost_for_two + c.cost_for_two + d.cost_for_two <= 2000""");
    Dataset zomato = Datasets.published(data, "zomato", "restaurants.csv.gz", 0.2);
    return List.of(
        new WarmQuery(
            "budget-correlated", Datasets.OFFERS, within("price", "80"), duckDb(10), postFilter(5)),
        new WarmQuery(
            "budget-independent",
            Datasets.OFFERS,
            within("fee", "80"),
            duckDb(2),
            postFilter(nearly)),
        // Too little for any pair with one key, though not for the two cheapest rows of all.
        new WarmQuery(
            "budget-none", Datasets.OFFERS, within("price", "0.5"), duckDb(2), postFilter(nearly)),
        new WarmQuery(
            "budget-all", Datasets.OFFERS, within("price", "200"), duckDb(2), postFilter(nearly)),
        new WarmQuery("budget-zomato", zomato, dinners, duckDb(10), postFilter(nearly)));
  }

  private static Query within(String cost, String budget) {
    return ranked(
        """
        SELECT r.id, s.id, r.score + s.score AS total FROM r JOIN s ON r.k = s.k
        WHERE r.%s + s.%s <= ? ORDER BY total DESC LIMIT 100"""
            .formatted(cost, cost),
        creeping(budget));
  }

  private static List<Case> hops(Dataset facts) {
    String two = " FROM facts a JOIN facts b ON a.object = b.subject";
    String three = two + " JOIN facts c ON b.object = c.subject";
    Query plainTwo =
        top(100, "SELECT a.subject, b.object, a.confidence * b.confidence AS score" + two);
    Query plainThree =
        top(
            100,
            "SELECT a.subject, c.object, a.confidence * b.confidence * c.confidence AS score"
                + three);
    Query clauseTwo = ranked("SELECT a.subject, b.object, CONF()" + two + " TOP-K ?", around(100));
    Query clauseThree =
        ranked("SELECT a.subject, c.object, CONF()" + three + " TOP-K ?", around(100));
    String name = facts.name();
    return List.of(
        new WarmQuery(name + "-2-plain", facts, plainTwo, duckDb(2)),
        new WarmQuery(name + "-2-clause", facts, clauseTwo, plainSql(0.5, plainTwo))
            .withoutCalcite(),
        new WarmQuery(name + "-3-plain", facts, plainThree, duckDb(2)),
        new WarmQuery(name + "-3-clause", facts, clauseThree, plainSql(0.5, plainThree))
            .withoutCalcite());
  }

  private static Case readme() {
    String plainSql =
        """
        SELECT s.witness, s.place, s.car, d.driver, s.conf * d.conf AS score
        FROM sightings s JOIN drivers d ON s.car = d.car ORDER BY score DESC LIMIT 5""";
    return new WholeProcess("readme-process", "examples/sightings", "top.sql", plainSql, 2);
  }
}
