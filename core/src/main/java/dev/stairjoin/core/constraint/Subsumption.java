package dev.stairjoin.core.constraint;

import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.join.Branch;
import dev.stairjoin.core.join.Equality;
import dev.stairjoin.core.join.JoinKey;
import dev.stairjoin.core.join.KeyIndex;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.Profile.Counter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Drops a row if k others of its input have the same join keys, rank no lower, and have no less
 * merit under every constraint. Each of its results then has k others that are at least as good.
 */
final class Subsumption {
  /** A group must be this many times k for the search to pay, unless it is asked for. */
  private static final int WORTHWHILE = 8;

  private final OpenBranch branch;
  private final List<Merits> constraints;
  private final long k;

  /** Here k counts the rows that OFFSET skips too. With no limit, no group is larger than it. */
  Subsumption(OpenBranch branch, List<Merits> constraints, long k) {
    this.branch = branch;
    this.constraints = constraints;
    this.k = k;
  }

  /** Returns the rows that are not subsumed, in the same order. */
  int[] apply(int input, int[] rows, boolean thorough) {
    long least = thorough ? k : Math.min(k, Integer.MAX_VALUE) * WORTHWHILE;
    List<Merits> relevant = constraints.stream().filter(c -> c.reads(input)).toList();
    if (rows.length <= least || relevant.isEmpty() || !isInterchangeable(input)) {
      return rows;
    }
    List<Equality> keys =
        branch.branch().equalities().stream()
            .filter(equality -> (equality.inputs() >> input & 1) == 1)
            .map(equality -> equality.towards(input))
            .toList();
    JoinKey key = branch.key(keys);
    KeyIndex groups = new KeyIndex(key.codes(false, rows, rows.length), rows.length);
    int[] kept = rows.clone();
    for (int group = 0; group < rows.length; group++) {
      if (groups.end(group) - groups.start(group) > least) {
        Sieve sieve = new Sieve(input, relevant);
        for (int place = groups.start(group); place < groups.end(group); place++) {
          int entry = groups.entry(place);
          if (key.isSameRight(rows[entry], rows[group]) && sieve.isSubsumed(rows[entry])) {
            kept[entry] = -1;
          }
        }
      }
    }
    int[] result = Arrays.stream(kept).filter(row -> row >= 0).toArray();
    branch.execution().profile().add(Counter.SUBSUMED, (long) rows.length - result.length);
    return result;
  }

  /**
   * Whether nothing but keys, score and constraints tells an input's rows apart. Another predicate
   * might pass only the row dropped, and a further sort key might prefer it.
   */
  private boolean isInterchangeable(int input) {
    Branch spec = branch.branch();
    int others = 0;
    for (int i = 0; i < spec.conditions().size(); i++) {
      int condition = i;
      long sides = spec.constraints().stream().filter(c -> c.condition() == condition).count();
      long proved = constraints.stream().filter(c -> c.budget().condition() == condition).count();
      others |= sides > 0 && proved == sides ? 0 : spec.conditions().get(i).inputs();
    }
    for (Expression sortKey : spec.sortKeys().subList(1, spec.sortKeys().size())) {
      others |= sortKey.inputs();
    }
    return branch.isMonotone() && spec.exclusions().isEmpty() && (others >> input & 1) == 0;
  }

  /**
   * Sees one group's rows best first, and remembers the k of most merit by the first constraint.
   */
  private final class Sieve {
    private final int input;
    private final List<Merits> relevant;
    private final int[][] worst;
    private final PriorityQueue<long[]> strongest =
        new PriorityQueue<>(Comparator.comparingLong(merits -> merits[0]));

    Sieve(int input, List<Merits> relevant) {
      this.input = input;
      this.relevant = relevant;
      this.worst = relevant.stream().map(Merits::worst).toArray(int[][]::new);
    }

    boolean isSubsumed(int row) {
      long[] merits = new long[relevant.size()];
      Arrays.setAll(merits, c -> merit(c, row));
      if (strongest.size() < k || merits[0] > strongest.element()[0]) {
        strongest.add(merits);
        if (strongest.size() > k) {
          strongest.remove();
        }
        return false;
      }
      return merits.length == 1 || strongest.stream().allMatch(other -> dominates(other, merits));
    }

    /** A row that passes with the worst of partners settles the constraint, and none is better. */
    private long merit(int c, int row) {
      Merits constraint = relevant.get(c);
      worst[c][input] = row;
      if (constraint.passes(worst[c])) {
        return Long.MAX_VALUE;
      }
      return constraint.budget().isAllOrNothing() ? 0 : constraint.of(input, row);
    }

    private boolean dominates(long[] a, long[] b) {
      for (int c = 1; c < a.length; c++) {
        if (a[c] < b[c]) {
          return false;
        }
      }
      return true;
    }
  }
}
