package dev.stairjoin.core.result;

import dev.stairjoin.core.join.Execution;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.SortKey;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Returns results best first, a page at a time. Each page is a top-k search for what comes after
 * the page before.
 *
 * <p>A limit that fits in memory is one page. Without a limit, pages grow geometrically, so the
 * first rows come at once, all rows cost a constant factor more than one sort, and memory stays
 * bounded. A page never ends inside a class of results that tie on the whole sort key, which is how
 * the next one knows where to start. A class that fills a page needs no order, and is streamed.
 */
public final class Pages implements Iterator<TupleCursor> {
  private static final int FIRST_PAGE = 1024;
  private static final int GROWTH = 16;

  private final List<OpenBranch> branches;
  private final ResultOrder order;
  private final Function<OpenBranch, Executor> executors;
  private final Execution execution;
  private final int width;
  private final long largestPage;

  private long pageSize;
  private long wanted;
  private long afterRank = SortKey.UNBOUNDED;
  private int @Nullable [] after;

  /** Pages through at least the first {@code limit} results; {@link Long#MAX_VALUE} means all. */
  public Pages(
      List<OpenBranch> branches,
      ResultOrder order,
      Function<OpenBranch, Executor> executors,
      long limit) {
    this.branches = branches;
    this.order = order;
    this.executors = executors;
    execution = branches.get(0).execution();
    width = branches.get(0).newTuple().length;
    long fitting = execution.memoryLimit() / (4L * Tuples.bytesEach(width));
    largestPage = Math.max(2, Math.min(fitting, (1 << 26) / width));
    wanted = limit;
    pageSize = limit == Long.MAX_VALUE ? FIRST_PAGE : limit;
  }

  @Override
  public boolean hasNext() {
    return wanted > 0;
  }

  @Override
  public TupleCursor next() {
    int k = (int) Math.min(wanted, Math.min(pageSize, largestPage));
    Tuples page = search(k);
    if (page.size() < k || k == wanted) {
      wanted = 0;
      return page.first(page.size());
    }
    int[] last = page.get(k - 1);
    long lastRank = page.rank(k - 1);
    int end = k - 1;
    while (end > 0
        && page.rank(end - 1) == lastRank
        && order.compareTied(page.get(end - 1), last) == 0) {
      end--;
    }
    if (end == 0) {
      afterRank = lastRank;
      after = last;
      wanted -= k;
      return tiedWith(lastRank, last);
    }
    afterRank = page.rank(end - 1);
    after = page.get(end - 1);
    wanted -= end;
    return page.first(end);
  }

  private Tuples search(int k) {
    long floor = branches.stream().mapToLong(OpenBranch::floor).min().orElseThrow();
    TopK top =
        new TopK(order, width, k, new Cut(order, floor, afterRank), after, execution.profile());
    List<Search<? super TopK>> searches = new ArrayList<>();
    branches.forEach(branch -> searches.add(executors.apply(branch).search(branch)));
    List<Search<? super TopK>> all = List.copyOf(searches);
    while (!searches.isEmpty()) {
      Search<? super TopK> best = Search.best(searches);
      // Branches with equal bounds take turns, since any of them may fill the page.
      searches.remove(best);
      if (best.step(top)) {
        searches.add(best);
      }
      top.settle();
    }
    // Selecting a good share of the results costs more than taking them all.
    double total = all.stream().mapToDouble(Search::estimateTotal).sum();
    pageSize = (long) k * GROWTH * (total <= 4.0 * k * GROWTH ? GROWTH : 1);
    return top.finish();
  }

  private TupleCursor tiedWith(long rank, int[] member) {
    Cut cut = new Cut(order, rank, rank);
    return TupleCursor.concat(
        branches.stream()
            .map(
                branch ->
                    executors.apply(branch).stream(branch, cut)
                        .filter(t -> branch.rank(t) == rank && order.compareTied(t, member) == 0))
            .iterator());
  }
}
