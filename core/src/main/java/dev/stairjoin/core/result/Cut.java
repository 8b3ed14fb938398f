package dev.stairjoin.core.result;

import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.SortKey;
import org.jspecify.annotations.Nullable;

/**
 * The band of results that are still wanted. Executors show it bounds, and prune by its verdicts.
 * Its floor only ever rises.
 */
public final class Cut {
  private final ResultOrder order;
  private final long ceiling;
  private long floor;

  /** The k-th best result so far, whose rank is the floor. Null while any of that rank will do. */
  private int @Nullable [] last;

  /** What a bound says of the results under it. */
  public enum Verdict {
    /** Some may be wanted. */
    OPEN,
    /** None is wanted, but only because of a further sort key: equal bounds may fare better. */
    SKIP,
    /** None is wanted, nor any under a lower bound. */
    CLOSED
  }

  /** Wants the results with {@code floor <= rank <= ceiling}. */
  public Cut(ResultOrder order, long floor, long ceiling) {
    this.order = order;
    this.floor = floor;
    this.ceiling = ceiling;
  }

  /** Wants the results of rank {@code floor} and above. */
  public Cut(ResultOrder order, long floor) {
    this(order, floor, SortKey.UNBOUNDED);
  }

  public long floor() {
    return floor;
  }

  /** Results of greater rank have been returned already, and executors may leave them out. */
  public long ceiling() {
    return ceiling;
  }

  /**
   * Judges the results whose score is at most that of {@code tuple}, which has rank {@code bound},
   * and which have the tuple's own rows in the bit set of {@code settled} inputs.
   */
  public Verdict judge(long bound, int[] tuple, int settled) {
    if (bound != floor) {
      return bound > floor ? Verdict.OPEN : Verdict.CLOSED;
    }
    return last == null ? Verdict.OPEN : judgeTie(tuple, settled, last);
  }

  /** Whether any result of a branch whose rows rank no higher than this tuple's may be wanted. */
  public boolean isOpen(OpenBranch branch, int[] tuple) {
    long bound = branch.bound(tuple);
    return bound >= branch.floor() && judge(bound, tuple, 0) != Verdict.CLOSED;
  }

  private Verdict judgeTie(int[] tuple, int settled, int[] last) {
    int byScore = order.compareValues(0, tuple, last);
    if (byScore != 0 || order.keyCount() == 1) {
      return byScore < 0 ? Verdict.OPEN : Verdict.CLOSED;
    }
    for (int key = 1; key < order.keyCount(); key++) {
      if (!order.isSettled(key, tuple, settled)) {
        return Verdict.OPEN;
      }
      int byKey = order.compare(key, tuple, last);
      if (byKey != 0) {
        return byKey < 0 ? Verdict.OPEN : Verdict.SKIP;
      }
    }
    return Verdict.SKIP;
  }

  /** Whether a result lies above the floor. */
  boolean admits(long rank, int[] tuple) {
    return rank > floor || (rank == floor && (last == null || order.compareTied(tuple, last) < 0));
  }

  /** From now on, wants only results that come before this one. */
  void raise(long rank, int[] tuple) {
    floor = rank;
    last = tuple;
  }

  Cut copy() {
    Cut copy = new Cut(order, floor, ceiling);
    copy.last = last;
    return copy;
  }
}
