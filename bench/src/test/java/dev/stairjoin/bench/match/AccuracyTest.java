package dev.stairjoin.bench.match;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.stairjoin.match.record.Entry;
import dev.stairjoin.match.record.Records;
import dev.stairjoin.match.record.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AccuracyTest {
  @Test
  void everyKindAndShapeIsMatchedWithFewFalseMerges() {
    for (Trial trial : new GeneratedSets(3).all(300)) {
      Accuracy accuracy = accuracy(trial);
      boolean products = trial.name().startsWith("products");
      assertThat(trial.name(), accuracy.wrong(), lessThanOrEqualTo(2 + accuracy.right() / 20));
      assertThat(trial.name(), accuracy.recall(), greaterThan(products ? 50.0 : 85.0));
    }
  }

  @Test
  void rowOrderAndIdsChangeNoProbability() {
    Source places = new GeneratedSets(4).places(400).records().sources().get(0);
    assertThat(scoresByContent(places, 1), is(scoresByContent(places, 2)));
  }

  @Test
  void thePublicSetsMeetTheirTargets() {
    String data = System.getProperty("stairjoin.data", "");
    assumeTrue(!data.isEmpty(), "stairjoin.data does not name the folder of the public sets");
    PublicSets sets = new PublicSets(Path.of(data));
    assertThat(accuracy(sets.fodorsZagats()).f1(), greaterThan(98.0));
    assertThat(accuracy(sets.abtBuy()).f1(), greaterThan(95.0));
    assertThat(accuracy(sets.abtBuyHalf(1)).f1(), greaterThan(80.0));
  }

  private static Accuracy accuracy(Trial trial) {
    return Accuracy.ofClusters(trial, trial.matcher().score(Map.of()), Map.of());
  }

  /** Shuffles the rows and numbers them anew. */
  private static List<String> scoresByContent(Source source, long seed) {
    List<Entry> rows = new ArrayList<>(source.entries());
    Collections.shuffle(rows, new Random(seed));
    List<Entry> numbered = new ArrayList<>();
    rows.forEach(row -> numbered.add(new Entry("" + numbered.size(), row.values())));
    Trial trial =
        Trial.of("", List.of(new Source("list", source.columns(), numbered)), false, (s, id) -> id);
    Records records = trial.records();
    return trial.matcher().score(Map.of()).stream()
        .map(
            scored ->
                Stream.of(scored.pair().left(), scored.pair().right())
                        .map(records::fingerprint)
                        .sorted()
                        .toList()
                    + " "
                    + scored.probability())
        .sorted()
        .toList();
  }
}
