package dev.stairjoin.match.model;

import static dev.stairjoin.match.model.Advice.ASK;
import static dev.stairjoin.match.model.Advice.MERGE;
import static dev.stairjoin.match.model.Advice.REJECT;
import static dev.stairjoin.match.record.Lists.records;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;

import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.record.Records;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class TriageTest {
  private static final Records RECORDS =
      records("id|x\na|\nb|\nc|\nd|\ne|", "id|x\nf|\ng|\nh|\ni|\nj|");

  @Test
  void theBandsDecide() {
    assertThat(advice(unconnected()), contains(MERGE, MERGE, ASK, ASK, REJECT));
  }

  @Test
  void aBudgetGoesWhereAnAnswerIsLikeliestToChangeTheResult() {
    assertThat(
        Questions.mostUseful(unconnected(), 4).stream().map(ScoredPair::probability).toList(),
        contains(0.6, 0.5, 0.2, 0.9));
  }

  @Test
  void twoMergesIntoOneDuplicateFreeSourceBothGoToReview() {
    Map<Pair, Double> tie = Map.of(new Pair(0, 5), 0.95, new Pair(0, 6), 0.95);
    assertThat(advice(triage(true, tie)), contains(ASK, ASK));
    assertThat(advice(triage(false, tie)), contains(MERGE, MERGE));
  }

  private static List<ScoredPair> unconnected() {
    Map<Pair, Double> pairs = new TreeMap<>();
    for (double probability : List.of(0.95, 0.9, 0.6, 0.5, 0.2)) {
      pairs.put(new Pair(pairs.size(), pairs.size() + 5), probability);
    }
    return triage(true, pairs);
  }

  private static List<ScoredPair> triage(boolean uniqueSources, Map<Pair, Double> pairs) {
    return Triage.of(RECORDS, uniqueSources, new TreeMap<>(pairs), Map.of(), new Bands(0.9, 0.5));
  }

  private static List<Advice> advice(List<ScoredPair> pairs) {
    return pairs.stream().map(ScoredPair::advice).toList();
  }
}
