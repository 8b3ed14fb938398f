package dev.stairjoin.rules.lower;

import dev.stairjoin.rules.lineage.Factor;
import dev.stairjoin.rules.lineage.Origin;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/**
 * One event that each row of a relation depends on, given by columns of that relation: a base row,
 * or the result of a merge. A row that has no such event, such as the missing side of an outer
 * join, has probability 1 and a null identity.
 *
 * @param sources where the base rows come from; only a merged event may have several
 * @param probabilities the column of the probability and, if merged, those of its two bounds
 * @param identity the columns that tell the rows of a source apart, if any do. For a merged event,
 *     the column of its lineage.
 */
record Event(List<Source> sources, List<Integer> probabilities, List<Integer> identity) {
  /**
   * A family of independent events, such as the rows of one table.
   *
   * @param label its name in messages
   * @param roots what it is made of; sources with no root in common are independent
   */
  record Source(String label, Origin origin, Set<Object> roots) {
    boolean overlaps(Source other) {
      return !Collections.disjoint(roots, other.roots);
    }

    /** Returns whether equal identities, and only they, mean that two rows are one event. */
    boolean isComparableTo(Source other) {
      return origin.hasIdentity()
          && origin.numbered().equals(other.origin.numbered())
          && origin.key().equals(other.origin.key());
    }
  }

  static Event ofRow(Source source, int probability, List<Integer> identity) {
    return new Event(List.of(source), List.of(probability), identity);
  }

  boolean isMerged() {
    return probabilities.size() > 1;
  }

  /** The source of an event that is not merged. */
  Source source() {
    return sources.get(0);
  }

  boolean overlaps(Event other) {
    return !Collections.disjoint(roots(), other.roots());
  }

  boolean isComparableTo(Event other) {
    return !isMerged() && !other.isMerged() && source().isComparableTo(other.source());
  }

  /** Returns the same event after its columns have moved. */
  Event moved(IntUnaryOperator move) {
    return new Event(sources, moved(probabilities, move), moved(identity, move));
  }

  /** Returns what a merge reads of this event, after those columns have moved. */
  Factor toFactor(IntUnaryOperator move) {
    return isMerged()
        ? new Factor.Merged(move.applyAsInt(identity.get(0)))
        : new Factor.Row(
            source().origin, move.applyAsInt(probabilities.get(0)), moved(identity, move));
  }

  private Set<Object> roots() {
    return sources.stream().flatMap(source -> source.roots.stream()).collect(Collectors.toSet());
  }

  private static List<Integer> moved(List<Integer> columns, IntUnaryOperator move) {
    return columns.stream().map(move::applyAsInt).toList();
  }
}
