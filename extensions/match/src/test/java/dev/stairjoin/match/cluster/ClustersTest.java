package dev.stairjoin.match.cluster;

import static dev.stairjoin.match.record.Lists.pair;
import static dev.stairjoin.match.record.Lists.record;
import static dev.stairjoin.match.record.Lists.records;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.google.common.collect.Collections2;
import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.record.Records;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClustersTest {
  /** The ids are the rows' numbers, so not even they may break the tie of 0.99 with 0.99. */
  @ParameterizedTest
  @ValueSource(doubles = {0.95, 0.99})
  void aDifferentVerdictBreaksAChainAtOnePlaceInAnyOrder(double second) {
    for (List<String> order : Collections2.permutations(List.of("A", "B", "C"))) {
      Records records = records("id|name\n0|%s\n1|%s\n2|%s".formatted(order.toArray()));
      int a = order.indexOf("A");
      int b = order.indexOf("B");
      int c = order.indexOf("C");
      Clusters clusters =
          Clusters.of(
              records,
              false,
              Map.of(Pair.of(a, b), 0.99, Pair.of(b, c), second),
              Map.of(Pair.of(a, c), false));
      assertThat(clusters.clusterOf(a), is(clusters.clusterOf(b)));
      assertThat(clusters.clusterOf(c), is(c));
      assertThat(clusters.overruled(), contains(Pair.of(b, c)));
    }
  }

  @Test
  void aSameVerdictGoesBeforeASurerMerge() {
    Records records = records("id|x\nl|", "id|x\nr1|\nr2|");
    Pair merge = pair(records, "l", "r1");
    Clusters clusters =
        Clusters.of(records, true, Map.of(merge, 1.0), Map.of(pair(records, "l", "r2"), true));
    assertThat(clusters.clusterOf(record(records, "r2")), is(record(records, "l")));
    assertThat(clusters.overruled(), contains(merge));
  }

  @Test
  void randomLinksNeverJoinWhatMustStayApart() {
    String file = "id|x\n1|\n2|\n3|\n4|";
    Records records = records(file, file, file);
    Random random = new Random(1);
    for (int trial = 0; trial < 500; trial++) {
      Map<Pair, Double> merges = new HashMap<>();
      Map<Pair, Boolean> verdicts = new HashMap<>();
      for (int i = 0; i < 16; i++) {
        int left = random.nextInt(11);
        Pair pair = new Pair(left, left + 1 + random.nextInt(11 - left));
        merges.put(pair, random.nextDouble());
        if (i < 5) {
          verdicts.put(pair, i == 0);
        }
      }
      boolean unique = trial % 2 == 0;
      Clusters clusters = Clusters.of(records, unique, merges, verdicts);
      for (int right = 0; right < records.size(); right++) {
        for (int left = 0; left < right; left++) {
          Pair pair = new Pair(left, right);
          if (!verdicts.getOrDefault(pair, true)
              || (unique && records.source(left) == records.source(right))
              || clusters.overruled().contains(pair)) {
            assertThat(clusters.clusterOf(left), not(clusters.clusterOf(right)));
          } else if (merges.containsKey(pair)) {
            assertThat(clusters.clusterOf(left), is(clusters.clusterOf(right)));
          }
        }
      }
    }
  }
}
