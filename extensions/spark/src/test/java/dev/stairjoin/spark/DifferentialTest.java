package dev.stairjoin.spark;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.google.common.base.Throwables;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** Random joins against stock Spark. The properties stairjoin.seed and stairjoin.cases vary it. */
class DifferentialTest extends SparkFixture {
  private int rewritten;
  private int pruned;
  private int widened;
  private int unchanged;
  private int failing;

  @Test
  void answersEqualStockSparks() {
    int first = Integer.getInteger("stairjoin.seed", 0);
    int cases = Integer.getInteger("stairjoin.cases", 36);
    for (int seed = first; seed < first + cases; seed++) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      RandomQuery query = new RandomQuery(random);
      spark.conf().set("spark.sql.ansi.enabled", random.nextBoolean());
      spark.conf().set("spark.sql.adaptive.enabled", random.nextBoolean());
      spark.conf().set("spark.stairjoin.pilotRows", random.nextInt(3) * 4);
      spark.conf().set("spark.stairjoin.taskMemory", random.nextInt(4) == 0 ? "30k" : "128m");
      for (int i = 0; i < query.tables.size(); i++) {
        // As a cache or a file would, this hides from the optimiser how the values were made.
        var rows = spark.sql(query.tables.get(i));
        spark.createDataFrame(rows.collectAsList(), rows.schema()).createOrReplaceTempView("t" + i);
      }
      compare(query, "seed %d: %s%n%s".formatted(seed, query.sql, query.tables));
    }
    System.out.printf(
        "%d queries: %d rewritten, %d pruned, %d widened, %d ran unchanged, %d fail in Spark%n",
        cases, rewritten, pruned, widened, unchanged, failing);
    assertThat(rewritten, greaterThan(cases * 3 / 4));
    assertThat(pruned, greaterThan(cases / 3));
    assertThat(widened, greaterThan(cases / 12));
    assertThat(unchanged, greaterThan(0));
  }

  private void compare(RandomQuery query, String label) {
    Answer expected;
    try {
      expected = stock(() -> Answer.of(spark.sql(query.sql)));
    } catch (Exception error) {
      failing++;
      assertThat(label, failure(query), is(Throwables.getRootCause(error).getClass()));
      return;
    }
    Answer actual = assertDoesNotThrow(() -> Answer.of(spark.sql(query.sql)), label);
    String reason = label + "\n" + actual.plan();
    if (query.hasFreeTies) {
      assertThat(reason, scores(actual), is(scores(expected)));
      assertThat(reason, untied(actual), is(untied(expected)));
      assertThat(reason, new HashSet<>(actual.rows()), hasSize(actual.rows().size()));
    } else if (query.isOrdered) {
      assertThat(reason, actual.rows().toString(), is(expected.rows().toString()));
    } else {
      assertThat(reason, actual.sorted(), is(expected.sorted()));
    }
    rewritten += actual.isRewritten() ? 1 : 0;
    pruned += actual.isPruned() ? 1 : 0;
    widened += actual.plan().contains(" rounds, ") ? 1 : 0;
    unchanged += actual.plan().contains("ran unchanged") ? 1 : 0;
  }

  private Class<?> failure(RandomQuery query) {
    try {
      spark.sql(query.sql).collectAsList();
      return null;
    } catch (Exception error) {
      return Throwables.getRootCause(error).getClass();
    }
  }

  private static List<String> scores(Answer answer) {
    return answer.rows().stream().map(DifferentialTest::score).toList();
  }

  /** The two zeros tie. */
  private static String score(Row row) {
    return Objects.toString(row.get(0)).replaceAll("^-0\\.0$", "0.0");
  }

  private static Set<String> untied(Answer answer) {
    List<String> scores = scores(answer);
    return answer.rows().stream()
        .filter(row -> !score(row).equals(scores.get(0)))
        .filter(row -> !score(row).equals(scores.get(scores.size() - 1)))
        .map(Row::toString)
        .collect(Collectors.toSet());
  }
}
