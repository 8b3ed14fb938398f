package dev.stairjoin.core.widening;

import dev.stairjoin.core.input.RankedInput;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.Prefix;
import dev.stairjoin.core.join.SortKey;
import dev.stairjoin.core.result.Cut;

/** The prefixes of a branch on this machine, judged by a cut. */
record BranchFrontier(OpenBranch branch, Cut cut) implements Frontier {
  private static final int CURSOR_STEP = 64;

  /** The highest corner, if each input has been read as far as {@code rows} says. */
  static long bound(OpenBranch branch, int[] rows) {
    long bound = SortKey.NO_FLOOR;
    for (int input = 0; input < rows.length && !branch.isEmpty(); input++) {
      if (rows[input] < branch.prefix(input).size()) {
        bound = Math.max(bound, branch.bound(corner(branch, input, rows[input])));
      }
    }
    return bound;
  }

  @Override
  public int inputCount() {
    return branch.inputCount();
  }

  @Override
  public long size(int input) {
    return branch.prefix(input).size();
  }

  @Override
  public long scanned(int input) {
    return branch.prefix(input).scanned();
  }

  @Override
  public boolean isExhausted(int input) {
    return branch.isEmpty() || branch.prefix(input).isExhausted();
  }

  @Override
  public boolean isOpen(int input, long row) {
    return cut.isOpen(branch, corner(branch, input, (int) row));
  }

  /**
   * A cursor pays for each row, so it advances in small steps, and only while its last row's corner
   * is open. Without bounds no corner ever closes, so all rows are taken at once.
   */
  @Override
  public long fetch(int input, long rows) {
    branch.execution().poll();
    Prefix prefix = branch.prefix(input);
    int reach = branch.isMonotone() ? (int) rows : prefix.size();
    while (prefix.size() == RankedInput.UNKNOWN_SIZE) {
      int last = prefix.table().size() - 1;
      if (last >= reach || (last > prefix.scanned() && !isOpen(input, last))) {
        return Math.min(reach, last);
      }
      branch.fetch(input, (int) Math.min(reach, last + last / 16L + CURSOR_STEP) + 1);
    }
    branch.fetch(input, reach + 1);
    return Math.min(reach, prefix.size());
  }

  @Override
  public void scanTo(int input, long rows) {
    Prefix prefix = branch.prefix(input);
    prefix.scanTo((int) rows);
    branch.execution().profile().reached(branch.inputs().get(input).source(), prefix.scanned());
  }

  private static int[] corner(OpenBranch branch, int input, int row) {
    int[] tuple = branch.tops();
    tuple[input] = Math.max(row, tuple[input]);
    return tuple;
  }
}
