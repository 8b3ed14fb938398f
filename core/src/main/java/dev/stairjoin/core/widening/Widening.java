package dev.stairjoin.core.widening;

import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.Prefix;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.join.SortKey;
import dev.stairjoin.core.result.Cut;
import dev.stairjoin.core.result.Cut.Verdict;
import dev.stairjoin.core.result.Executor;
import dev.stairjoin.core.result.Search;
import dev.stairjoin.core.result.TopK;
import dev.stairjoin.core.result.TupleCursor;
import java.util.Arrays;

/**
 * Joins best-first prefixes of the inputs, and widens them geometrically until no unread row can
 * matter.
 *
 * <p>An input's <em>corner</em> is the tuple of its first unread row and the top row of every other
 * input. Its score bounds each result that uses an unread row of that input (the corner bound of
 * Ilyas, Aref and Elmagarmid's rank join). An input is widened only while its corner is open, and
 * only as far as it is. A round costs time linear in the prefixes, so all rounds cost a constant
 * factor more than the last: little on kind data, and one pass on unkind data.
 */
public final class Widening implements Search<TopK> {
  public static final Executor EXECUTOR =
      new Executor() {
        @Override
        public TupleCursor stream(OpenBranch branch, Cut cut) {
          return new Widening(branch).stream(cut);
        }

        @Override
        public Search<TopK> search(OpenBranch branch) {
          return new Widening(branch);
        }
      };

  private static final int FIRST_DEPTH = 256;
  private static final int GROWTH = 4;

  /** Rounds up to this depth stay in the processor's cache, and cost next to nothing. */
  private static final int CHEAP_DEPTH = 1 << 16;

  private final OpenBranch branch;

  /** By input: results whose rows all rank above these have been handed over. */
  private final int[] joined;

  private long depth;

  private Widening(OpenBranch branch) {
    this.branch = branch;
    this.joined = new int[branch.inputCount()];
  }

  @Override
  public long bound() {
    if (branch.isEmpty()) {
      return SortKey.NO_FLOOR;
    }
    long bound = SortKey.NO_FLOOR;
    for (int input = 0; input < joined.length; input++) {
      if (joined[input] < branch.prefix(input).size()) {
        bound = Math.max(bound, branch.bound(corner(input, joined[input])));
      }
    }
    return bound;
  }

  @Override
  public boolean step(TopK sink) {
    widen(sink.cut(), sink.size() == 0);
    int[] scanned = new int[joined.length];
    Arrays.setAll(scanned, input -> branch.prefix(input).scanned());
    if (branch.isEmpty() || Arrays.equals(scanned, joined)) {
      return false;
    }
    PrefixJoin join = newRound();
    int walks = walksFor(join);
    TopK[] forks = new TopK[walks];
    Arrays.setAll(forks, i -> walks == 1 ? sink : sink.fork());
    Parallel.each(walks, i -> collect(new Walk(join, forks[i].cut(), i, walks), forks[i]));
    if (walks > 1) {
      Arrays.stream(forks).forEach(sink::join);
    }
    System.arraycopy(scanned, 0, joined, 0, joined.length);
    return true;
  }

  /** A fixed cut says beforehand how deep each input matters, so one round is enough. */
  private TupleCursor stream(Cut cut) {
    while (widen(cut, true)) {
      branch.execution().poll();
    }
    return branch.isEmpty() ? () -> null : new Walk(newRound(), cut, 0, 1);
  }

  private PrefixJoin newRound() {
    branch.execution().profile().add(Profile.Counter.STEPS, 1);
    return new PrefixJoin(branch);
  }

  private void collect(Walk walk, TopK sink) {
    for (int[] tuple = walk.next(); tuple != null; tuple = walk.next()) {
      if (isNew(tuple)) {
        sink.add(walk.rank(), tuple);
      }
    }
  }

  private boolean isNew(int[] tuple) {
    for (int input = 0; input < joined.length; input++) {
      if (tuple[input] >= joined[input]) {
        return true;
      }
    }
    return false;
  }

  /** Guesses the work from the mean fan-out of each level. */
  private static int walksFor(PrefixJoin join) {
    Node root = join.nodes[0];
    if (root.size() == 0) {
      return 1;
    }
    double work = root.size();
    int[] tuple = join.branch.newTuple();
    root.choose(root.rows[root.size() / 2], tuple);
    for (int level = 1; level < join.nodes.length; level++) {
      Node node = join.nodes[level];
      int group = node.group(tuple);
      work *= node.end(group) - node.start(group);
      node.choose(node.rows[node.start(group)], tuple);
    }
    return Parallel.parts((long) work);
  }

  /** Scans more of each input whose corner is open. Returns whether there was any. */
  private boolean widen(Cut cut, boolean barren) {
    for (int input = 0; input < joined.length; input++) {
      depth = Math.max(depth, branch.prefix(input).scanned());
    }
    depth = Math.max(FIRST_DEPTH, Math.min(depth * GROWTH, Integer.MAX_VALUE));
    boolean widened = false;
    for (int input = 0; input < joined.length && !branch.isEmpty(); input++) {
      Prefix prefix = branch.prefix(input);
      if (!prefix.isExhausted() && isOpen(input, prefix.scanned(), cut)) {
        int reach = reach(prefix.size(), barren && cut.floor() == SortKey.NO_FLOOR);
        branch.fetch(input, reach + 1);
        prefix.scanTo(firstClosed(input, prefix.scanned() + 1, reach, cut));
        int source = branch.branch().inputs().get(input).source();
        branch.execution().profile().reached(source, prefix.scanned());
        widened = true;
      }
    }
    return widened;
  }

  /** A costly round that would fall a little short of the whole input is not worth having. */
  private int reach(int size, boolean barren) {
    int share = depth <= CHEAP_DEPTH ? 1 : barren ? 8 : 2;
    return !branch.isMonotone() || depth >= size / share ? size : (int) depth;
  }

  /**
   * Returns the first row in {@code from..to} at which the input's corner closes, or {@code to}.
   */
  private int firstClosed(int input, int from, int to, Cut cut) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (isOpen(input, middle, cut)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private boolean isOpen(int input, int row, Cut cut) {
    int[] corner = corner(input, row);
    long bound = branch.bound(corner);
    return bound >= branch.floor() && cut.judge(bound, corner, 0) != Verdict.CLOSED;
  }

  private int[] corner(int input, int row) {
    int[] tuple = branch.tops();
    tuple[input] = Math.max(row, tuple[input]);
    return tuple;
  }
}
