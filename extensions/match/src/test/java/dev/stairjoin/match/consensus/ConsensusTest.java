package dev.stairjoin.match.consensus;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ConsensusTest {
  private static final Map<String, Double> ACCURACIES =
      Map.of("careful1", 0.97, "careful2", 0.97, "coin1", 0.5, "coin2", 0.5, "coin3", 0.5);

  @Test
  void twoCarefulReviewersOutweighThreeWhoGuess() {
    List<Vote<Integer>> votes = votes();
    ACCURACIES.forEach((name, accuracy) -> votes.add(new Vote<>(-1, name, accuracy > 0.5)));
    Consensus<Integer> consensus = Consensus.of(votes, pair -> 0.5);
    assertThat(consensus.confidences().get(-1), greaterThan(0.95));
    assertThat(consensus.reviewers().get("careful1").sensitivity(), closeTo(0.97, 0.04));
    assertThat(consensus.reviewers().get("coin1").specificity(), closeTo(0.5, 0.1));
  }

  @Test
  void theOrderOfVotesChangesNothing() {
    List<Vote<Integer>> shuffled = votes();
    Collections.shuffle(shuffled, new Random(2));
    assertThat(Consensus.of(shuffled, pair -> 0.3), is(Consensus.of(votes(), pair -> 0.3)));
  }

  @Test
  void theMatcherBreaksATieButCannotOverruleAQuorum() {
    List<Vote<Integer>> tie = List.of(new Vote<>(0, "a", true), new Vote<>(0, "b", false));
    assertThat(Consensus.of(tie, pair -> 0.8).confidences().get(0), greaterThan(0.7));
    List<Vote<Integer>> against =
        List.of("a", "b", "c", "d").stream().map(name -> new Vote<>(0, name, false)).toList();
    assertThat(Consensus.of(against, pair -> 1).confidences().get(0), lessThan(0.05));
  }

  private static List<Vote<Integer>> votes() {
    Random random = new Random(1);
    List<Vote<Integer>> votes = new ArrayList<>();
    for (int pair = 0; pair < 400; pair++) {
      for (String name : ACCURACIES.keySet().stream().sorted().toList()) {
        boolean right = random.nextDouble() < ACCURACIES.get(name);
        votes.add(new Vote<>(pair, name, right == (pair % 2 == 0)));
      }
    }
    return votes;
  }
}
