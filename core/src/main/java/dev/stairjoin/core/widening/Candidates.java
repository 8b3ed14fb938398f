package dev.stairjoin.core.widening;

import dev.stairjoin.core.join.Prefix;

/** The rows of one input that take part in a round: the first {@code count}, in rank order. */
@SuppressWarnings("ArrayRecordComponent")
record Candidates(int[] rows, int count) {
  static Candidates of(Prefix prefix) {
    return new Candidates(prefix.candidates(), prefix.count());
  }
}
