package dev.stairjoin.match.result;

import dev.stairjoin.match.record.Pair;
import org.jspecify.annotations.Nullable;

/**
 * Where a pair of records stands.
 *
 * @param confidence that they are one entity, given the matcher's probability and the votes
 * @param basis "matcher", "reviewers" or "chain", or null while nothing has decided
 */
public record Decision(
    Pair pair,
    Status status,
    double confidence,
    double probability,
    @Nullable String basis,
    @Nullable String task) {
  /** The states of a pair. Only the first puts records together. */
  public enum Status {
    MERGED,
    /** Its task is open. */
    PENDING,
    /** The matcher is unsure, and there is no task yet. */
    UNSURE,
    UNRESOLVED,
    /** To be merged by itself, but that would have joined records that are known to differ. */
    OVERRULED,
    /** So say the reviewers. */
    DIFFERENT,
    /** So says the matcher. */
    APART
  }

  Decision as(Status other, @Nullable String otherBasis) {
    return new Decision(pair, other, confidence, probability, otherBasis, task);
  }
}
