package dev.stairjoin.core.blocks;

import dev.stairjoin.core.input.Batch;
import dev.stairjoin.core.join.Equality;
import dev.stairjoin.core.join.Execution;
import dev.stairjoin.core.join.JoinKey;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.OpenBranch.Check;
import dev.stairjoin.core.join.Prefix;
import dev.stairjoin.core.result.Cut;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cross product of a branch's two inputs, each in rank order and after its filter.
 *
 * <p>A cell is <em>live</em> if its score could be wanted. Scores fall to the right and downward,
 * so the live cells form a stair. A cell is addressed from either side, as an index on that side
 * and an index on the other.
 */
final class Grid {
  private final OpenBranch branch;
  private final int[] tuple;

  /** By input, the equalities with that input on the right. */
  private final JoinKey[] keys = new JoinKey[2];

  /** Bound on first use after a scan, which an earlier page's grid may have made. */
  private Check @Nullable [] checks;

  Grid(OpenBranch branch) {
    this.branch = branch;
    tuple = branch.newTuple();
    bindKeys();
  }

  private void bindKeys() {
    List<Equality> equalities = branch.branch().equalities();
    Arrays.setAll(keys, i -> branch.key(equalities.stream().map(e -> e.towards(i)).toList()));
  }

  Execution execution() {
    return branch.execution();
  }

  /** Whether the input has a row at this index. Asking is not counted as a read. */
  boolean has(Side side, int index) {
    Prefix prefix = branch.prefix(side.input);
    while (index >= prefix.count() && !prefix.isExhausted()) {
      int end = (int) Math.min(prefix.size(), Math.max(256, 2L * prefix.scanned()));
      branch.fetch(side.input, end + 1);
      prefix.scanTo(Math.min(end, prefix.size()));
      bindKeys();
      checks = null;
    }
    return index < prefix.count();
  }

  /** Returns the tuple of a cell, valid until another cell is addressed. */
  int[] cell(Side side, int index, int otherIndex) {
    tuple[side.input] = row(side, index);
    tuple[1 - side.input] = row(side.other(), otherIndex);
    return tuple;
  }

  /** The rank of a cell's score, which bounds all cells to its right and below it. */
  long bound(int r, int s) {
    return branch.bound(cell(Side.R, r, s));
  }

  /** The rank of the result in the cell last addressed. */
  long rank() {
    return branch.rank(tuple);
  }

  /** Whether the cell exists and is live. */
  boolean isLive(Side side, int index, int otherIndex, Cut cut) {
    return has(side, index)
        && has(side.other(), otherIndex)
        && cut.isOpen(branch, cell(side, index, otherIndex));
  }

  /**
   * Rows join only if their codes are equal. With no equality, all codes are. Strings are coded in
   * the dictionary of the resident side, because the other's may not hold a resident's value yet.
   */
  long code(Side resident, Side side, int index) {
    return keys[resident.input].code(side != resident, row(side, index));
  }

  /** Whether a cell whose codes are equal is a result. */
  boolean matches(int[] cell) {
    JoinKey key = keys[Side.S.input];
    if (!key.isExact() && !key.holds(cell)) {
      return false;
    }
    for (Check check : checks()) {
      if (!check.test().test(cell)) {
        return false;
      }
    }
    return true;
  }

  /**
   * With no equality every live pair is tried, and a condition is worth testing on many at once.
   */
  boolean isWorthScreening() {
    return branch.branch().equalities().isEmpty() && checks().length > 0;
  }

  /** Returns tuples that hold some consecutive rows of one side. */
  Batch batchOf(Side side, int first, int size) {
    Batch batch = new Batch(tuple.length, size);
    for (int i = 0; i < size; i++) {
      batch.cells()[i * tuple.length + side.input] = row(side, first + i);
    }
    return batch;
  }

  /**
   * Pairs each tuple of a batch with one row of a side, and says which pass the first condition.
   */
  void screen(Batch batch, Side side, int index, boolean[] passes) {
    int row = row(side, index);
    int[] cells = batch.cells();
    for (int at = side.input; at < batch.size() * tuple.length; at += tuple.length) {
      cells[at] = row;
    }
    checks()[0].test().tests(batch, passes);
  }

  private Check[] checks() {
    if (checks == null) {
      checks = branch.checks().toArray(Check[]::new);
    }
    return checks;
  }

  void countReads(Side side, int rows) {
    execution().profile().addReads(branch.branch().inputs().get(side.input).source(), rows);
  }

  private int row(Side side, int index) {
    return branch.prefix(side.input).candidate(index);
  }
}
