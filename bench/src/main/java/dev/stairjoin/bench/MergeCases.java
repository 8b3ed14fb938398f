package dev.stairjoin.bench;

import static dev.stairjoin.bench.engine.Query.around;
import static dev.stairjoin.bench.engine.Query.ranked;

import dev.stairjoin.bench.data.Dataset;
import dev.stairjoin.bench.data.Datasets;
import dev.stairjoin.bench.engine.Engine;
import dev.stairjoin.bench.engine.Query;
import dev.stairjoin.bench.measure.Case;
import dev.stairjoin.bench.measure.Rival;
import dev.stairjoin.bench.measure.WarmQuery;
import java.nio.file.Path;
import java.util.List;

/** The cases whose answers merge derivations. */
final class MergeCases {
  /** Plans differ in the last bits of a probability, and answers are compared exactly. */
  private static final String ROUNDED = "SELECT k, ROUND(conf, 9) FROM (%s TOP-K ?)";

  private static final String BY_HAND =
      "SELECT k, ROUND(score, 9) FROM (%s ORDER BY score DESC LIMIT ?)";

  private MergeCases() {}

  static List<Case> all(Path data) {
    String paths =
        """
        SELECT DISTINCT a.subject, c.object, CONF()
        FROM facts a JOIN facts b ON a.object = b.subject JOIN facts c ON b.object = c.subject
        WHERE a.relation = 'derivedfrom' AND b.relation = 'synonym' AND c.relation = 'isa'""";
    String chain = "SELECT DISTINCT r.a, CONF() FROM r JOIN s ON r.x = s.x JOIN t ON s.y = t.y";
    String some = "(SELECT k, 1 - product(1 - conf) AS p FROM s GROUP BY k) s ON r.k = s.k";
    return List.of(
        bestTen(
            "distinct-cn15k", Datasets.published(data, "cn15k", "facts.tsv.gz", 0.05), paths, 1),
        bestTen("distinct-entangled", Datasets.ENTANGLED, chain, 10),
        safe(
            "distinct-safe-key",
            "r.k",
            "SELECT r.k, r.p * s.p AS score"
                + " FROM (SELECT k, 1 - product(1 - conf) AS p FROM r GROUP BY k) r JOIN "
                + some),
        safe(
            "distinct-safe-nested",
            "r.a AS k",
            "SELECT r.a AS k, 1 - product(1 - r.p * s.p) AS score"
                + " FROM (SELECT a, k, 1 - product(1 - conf) AS p FROM r GROUP BY a, k) r JOIN "
                + some
                + " GROUP BY r.a"));
  }

  /** The rival solves every answer, and fetches only one. */
  private static Case bestTen(String name, Dataset dataset, String select, double target) {
    Query all = ranked(select, run -> run).fetching(1);
    Rival rival = new Rival("all answers", target, Engine.STAIRJOIN, List.of(), List.of(), all);
    return new WarmQuery(name, dataset, ranked(select + " TOP-K ?", around(10)), rival)
        .withoutCalcite();
  }

  private static Case safe(String name, String key, String byHand) {
    String select = "SELECT DISTINCT " + key + ", CONF() FROM r JOIN s ON r.k = s.k";
    Rival duckDb =
        new Rival(
            "DuckDB",
            1,
            Engine.DUCKDB,
            List.of(),
            List.of(),
            ranked(BY_HAND.formatted(byHand), around(100)));
    Query query = ranked(ROUNDED.formatted(select), around(100));
    return new WarmQuery(name, Datasets.HIERARCHY, query, duckDb).withoutCalcite();
  }
}
