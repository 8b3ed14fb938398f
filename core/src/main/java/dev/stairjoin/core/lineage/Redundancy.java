package dev.stairjoin.core.lineage;

import dev.stairjoin.core.column.LongSort;
import java.util.Arrays;

/** Finds the clauses that a formula needs. */
final class Redundancy {
  private Redundancy() {}

  /** Returns one of each set of equal clauses, in an order that depends on their events alone. */
  static int[] distinct(Dnf dnf) {
    int[] order = Indexes.all(dnf.clauses());
    long[] hashes = new long[order.length];
    for (int clause = 0; clause < order.length; clause++) {
      for (int i = dnf.start(clause); i < dnf.end(clause); i++) {
        hashes[clause] = Indexes.mix(hashes[clause], dnf.event(i));
      }
    }
    LongSort.descending(hashes, order, 0, order.length);
    int kept = 0;
    for (int i = 0; i < order.length; i++) {
      boolean repeated = false;
      for (int j = kept - 1; j >= 0 && hashes[j] == hashes[i] && !repeated; j--) {
        repeated = dnf.width(order[j]) == dnf.width(order[i]) && within(dnf, order[j], order[i]);
      }
      if (!repeated) {
        hashes[kept] = hashes[i];
        order[kept++] = order[i];
      }
    }
    return Arrays.copyOf(order, kept);
  }

  /** Returns those of some distinct clauses that contain no other, in the order given. */
  static int[] unabsorbed(Dnf dnf, int[] clauses) {
    int narrowest = Integer.MAX_VALUE;
    int widest = 0;
    for (int clause : clauses) {
      if (dnf.width(clause) == 0) {
        return new int[] {clause};
      }
      narrowest = Math.min(narrowest, dnf.width(clause));
      widest = Math.max(widest, dnf.width(clause));
    }
    if (narrowest >= widest) {
      return clauses;
    }
    // A clause that may absorb another is chained to its rarest event, so few pairs are compared.
    int[] counts = dnf.occurrences();
    int[] first = new int[dnf.events()];
    int[] next = new int[dnf.clauses()];
    Arrays.fill(first, -1);
    for (int clause : clauses) {
      if (dnf.width(clause) < widest) {
        int rarest = dnf.event(dnf.start(clause));
        for (int i = dnf.start(clause) + 1; i < dnf.end(clause); i++) {
          rarest = counts[dnf.event(i)] < counts[rarest] ? dnf.event(i) : rarest;
        }
        next[clause] = first[rarest];
        first[rarest] = clause;
      }
    }
    int[] kept = new int[clauses.length];
    int count = 0;
    for (int clause : clauses) {
      if (dnf.width(clause) == narrowest || !absorbed(dnf, clause, first, next)) {
        kept[count++] = clause;
      }
    }
    return Arrays.copyOf(kept, count);
  }

  private static boolean absorbed(Dnf dnf, int clause, int[] first, int[] next) {
    for (int i = dnf.start(clause); i < dnf.end(clause); i++) {
      for (int other = first[dnf.event(i)]; other >= 0; other = next[other]) {
        if (dnf.width(other) < dnf.width(clause) && within(dnf, other, clause)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean within(Dnf dnf, int part, int whole) {
    int i = dnf.start(part);
    for (int j = dnf.start(whole); j < dnf.end(whole) && i < dnf.end(part); j++) {
      if (dnf.event(i) == dnf.event(j)) {
        i++;
      }
    }
    return i == dnf.end(part);
  }
}
