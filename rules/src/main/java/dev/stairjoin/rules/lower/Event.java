package dev.stairjoin.rules.lower;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/**
 * One independent event that each row of a relation depends on, given by columns of that relation.
 * A row that has no such event, such as the missing side of an outer join, has probability 1 and a
 * null identity.
 *
 * @param source where the events come from
 * @param probability the column that holds the probability
 * @param identity the columns that tell the events of one source apart; empty if nothing does
 */
record Event(Source source, int probability, List<Integer> identity) {
  /**
   * A family of events, such as the rows of one table.
   *
   * @param label its name in messages
   * @param key equal for two sources whose identities can be compared
   * @param roots what it is made of; sources with no root in common are independent
   */
  record Source(String label, Object key, Set<Object> roots) {
    boolean overlaps(Source other) {
      return !Collections.disjoint(roots, other.roots);
    }
  }

  /** Returns whether equal identities, and only they, mean that the two are one event. */
  boolean isComparableTo(Event other) {
    return !identity.isEmpty()
        && identity.size() == other.identity.size()
        && source.key.equals(other.source.key);
  }

  Event withProbability(int column) {
    return new Event(source, column, identity);
  }

  /** Returns the same event after its columns have moved. */
  Event moved(IntUnaryOperator move) {
    return new Event(
        source, move.applyAsInt(probability), identity.stream().map(move::applyAsInt).toList());
  }
}
