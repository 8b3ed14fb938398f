package dev.stairjoin.core.widening;

import dev.stairjoin.core.Bisection;
import dev.stairjoin.core.input.RankedInput;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.Prefix;
import dev.stairjoin.core.join.SortKey;
import dev.stairjoin.core.result.Cut;

/**
 * Decides how deep each input is read.
 *
 * <p>An input's <em>corner</em> is the tuple of its first unread row and the top row of every other
 * input. Its score bounds each result that uses an unread row of that input: the corner bound of
 * Ilyas, Aref and Elmagarmid's rank join. An input is widened only while its corner is open.
 */
final class Corners {
  private static final int FIRST_DEPTH = 256;
  private static final int CURSOR_STEP = 64;

  /** Rounds up to this depth stay in the processor's cache, and cost next to nothing. */
  private static final int CHEAP_DEPTH = 1 << 16;

  private final OpenBranch branch;
  private double depth;

  Corners(OpenBranch branch) {
    this.branch = branch;
  }

  /** The highest corner, if each input has been read as far as {@code rows} says. */
  long bound(int[] rows) {
    long bound = SortKey.NO_FLOOR;
    for (int input = 0; input < rows.length && !branch.isEmpty(); input++) {
      if (rows[input] < branch.prefix(input).size()) {
        bound = Math.max(bound, branch.bound(corner(input, rows[input])));
      }
    }
    return bound;
  }

  /**
   * Scans more of each input whose corner is open. Returns whether there was any.
   *
   * @param leap a costly round goes on to the end of an input if that is at most this many times as
   *     far, since it would probably be followed by one that does
   */
  boolean widen(Cut cut, double growth, int leap) {
    for (int input = 0; input < branch.inputCount(); input++) {
      depth = Math.max(depth, branch.prefix(input).scanned());
    }
    depth = Math.max(FIRST_DEPTH, Math.ceil(depth * growth));
    boolean widened = false;
    for (int input = 0; input < branch.inputCount() && !branch.isEmpty(); input++) {
      Prefix prefix = branch.prefix(input);
      if (!prefix.isExhausted() && cut.isOpen(branch, corner(input, prefix.scanned()))) {
        boolean all =
            !branch.isMonotone() || depth * (depth > CHEAP_DEPTH ? leap : 1) >= prefix.size();
        scan(input, all ? prefix.size() : (int) depth, cut);
        widened = true;
      }
    }
    return widened;
  }

  private void scan(int input, int reach, Cut cut) {
    Prefix prefix = branch.prefix(input);
    int end = fetch(input, reach, cut);
    prefix.scanTo(
        Bisection.first(prefix.scanned() + 1, end, row -> !cut.isOpen(branch, corner(input, row))));
    branch.execution().profile().reached(branch.inputs().get(input).source(), prefix.scanned());
  }

  /**
   * Returns how far an input can now be scanned. A cursor pays for each row, so it advances in
   * small steps, and only while its last row's corner is open.
   */
  private int fetch(int input, int reach, Cut cut) {
    Prefix prefix = branch.prefix(input);
    while (prefix.size() == RankedInput.UNKNOWN_SIZE) {
      int last = prefix.table().size() - 1;
      if (last >= reach || (last > prefix.scanned() && !cut.isOpen(branch, corner(input, last)))) {
        return Math.min(reach, last);
      }
      branch.fetch(input, (int) Math.min(reach, last + last / 16L + CURSOR_STEP) + 1);
    }
    branch.fetch(input, reach + 1);
    return Math.min(reach, prefix.size());
  }

  private int[] corner(int input, int row) {
    int[] tuple = branch.tops();
    tuple[input] = Math.max(row, tuple[input]);
    return tuple;
  }
}
