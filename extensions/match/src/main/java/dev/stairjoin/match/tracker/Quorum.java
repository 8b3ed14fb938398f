package dev.stairjoin.match.tracker;

import dev.stairjoin.match.store.Setting;
import dev.stairjoin.match.store.Transaction;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A task asks for up to {@code answers} votes, and is decided by {@code agree} that are alike. */
public record Quorum(int answers, int agree) {
  public static final Quorum DEFAULT = new Quorum(5, 4);
  public static final int MOST_ANSWERS = 1000;

  /** Refuses a quorum that no vote could reach, or that both sides could. */
  public Quorum {
    if (answers < 1 || answers > MOST_ANSWERS) {
      throw new IllegalArgumentException(
          "--answers must be from 1 to %d, not %d".formatted(MOST_ANSWERS, answers));
    }
    if (agree > answers || agree < majority(answers)) {
      throw new IllegalArgumentException(
          "--agree must be a majority of the %d answers, from %d to %d, not %d"
              .formatted(answers, majority(answers), answers, agree));
    }
  }

  public static int majority(int answers) {
    return answers / 2 + 1;
  }

  /** Returns the quorum that a store gives to new tasks. */
  public static Quorum of(Transaction transaction) {
    return new Quorum(
        Setting.ANSWERS.get(transaction, DEFAULT.answers),
        Setting.AGREE.get(transaction, DEFAULT.agree));
  }

  /** Returns what votes decide, if anything yet. Only the first {@link #answers} of them count. */
  public Optional<Verdict> decide(List<Answer> votes) {
    List<Answer> counted = votes.subList(0, Math.min(answers, votes.size()));
    if (Collections.frequency(counted, Answer.SAME) >= agree) {
      return Optional.of(Verdict.SAME);
    }
    if (Collections.frequency(counted, Answer.DIFFERENT) >= agree) {
      return Optional.of(Verdict.DIFFERENT);
    }
    return counted.size() == answers ? Optional.of(Verdict.UNRESOLVED) : Optional.empty();
  }

  /** Returns the nearest quorum under which so many votes all count. */
  Quorum atLeast(int votes) {
    return votes <= answers ? this : new Quorum(votes, Math.max(agree, majority(votes)));
  }
}
