package dev.stairjoin.core.result;

import dev.stairjoin.core.input.Batch;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.join.SortKey;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the best k results that it is given, and raises its cut to the k-th.
 *
 * <p>It collects up to 2k and then selects, rather than keeping a heap: that is constant time per
 * result however large k is, at the price of a cut that lags a little between selections.
 */
public final class TopK implements Sink {
  private final ResultOrder order;
  private final int width;
  private final int k;
  private final Cut cut;
  private final Profile profile;

  /** The last result already returned, whose rank is the cut's ceiling. */
  private final int @Nullable [] after;

  private final Tuples tuples;
  private boolean full;
  private boolean settled = true;

  TopK(ResultOrder order, int width, int k, Cut cut, int @Nullable [] after, Profile profile) {
    this.order = order;
    this.width = width;
    this.k = k;
    this.cut = cut;
    this.after = after;
    this.profile = profile;
    this.tuples = new Tuples(order, width);
  }

  public int k() {
    return k;
  }

  public int size() {
    return tuples.size();
  }

  @Override
  public Cut cut() {
    return cut;
  }

  @Override
  public void add(long rank, int[] tuple) {
    if (cut.admits(rank, tuple) && (rank < cut.ceiling() || !isReturned(rank, tuple))) {
      keep(rank, tuple, 0);
    }
  }

  /** Adds each result of a batch. */
  public void addAll(Batch batch, long[] ranks) {
    int[] tuple = new int[width];
    for (int i = 0; i < batch.size(); i++) {
      if (ranks[i] > cut.floor() && ranks[i] < cut.ceiling()) {
        keep(ranks[i], batch.cells(), i * width);
      } else if (ranks[i] >= cut.floor()) {
        add(ranks[i], batch.get(i, tuple));
      }
    }
  }

  private void keep(long rank, int[] cells, int start) {
    tuples.add(rank, cells, start);
    settled = false;
    if (tuples.size() >= (full ? 2 * k : k)) {
      settle();
    }
  }

  private boolean isReturned(long rank, int[] tuple) {
    return after != null && (rank > cut.ceiling() || order.compareTied(tuple, after) <= 0);
  }

  /** Makes room at once for about this many more results, unless a cut may keep most out. */
  public void expect(long results) {
    if (cut.floor() == SortKey.NO_FLOOR) {
      tuples.reserve((int) Math.min(2L * k, tuples.size() + results + results / 8));
    }
  }

  /** Brings the cut up to date. */
  public void settle() {
    profile.add(Profile.Counter.PEAK_BUFFER, tuples.size());
    if (!settled && tuples.size() >= k) {
      int last = tuples.keepBest(k);
      cut.raise(tuples.rank(last), tuples.get(last));
      full = true;
    }
    settled = true;
  }

  /** Returns an empty sink for another thread, which starts from this one's cut. */
  public TopK fork() {
    return new TopK(order, width, k, cut.copy(), after, profile);
  }

  /** Takes in the results of a fork. Joining forks in a fixed order keeps ties repeatable. */
  public void join(TopK fork) {
    tuples.addAll(fork.tuples);
    settled &= fork.tuples.size() == 0;
  }

  /** Returns the best k, best first. */
  Tuples finish() {
    settle();
    tuples.sort();
    return tuples;
  }
}
