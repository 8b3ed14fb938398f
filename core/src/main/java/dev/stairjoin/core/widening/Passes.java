package dev.stairjoin.core.widening;

import com.google.common.collect.AbstractIterator;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.Prefix;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.result.Cut;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A round that is too large for {@code memory_limit}, as passes that each fit. Every combination of
 * candidates that can join is in exactly one pass.
 *
 * <p>The candidates are first split into {@link Partitions}. Whatever is still too large, through
 * skew or for want of a key, is cut into slices, and each combination of slices is a pass.
 */
final class Passes extends AbstractIterator<Candidates[]> {
  private final OpenBranch branch;
  private final Cut cut;
  private final int sliceRows;
  private final Partitions partitions;
  private int partition;

  /** By input, where the next pass starts in the partition. */
  private final int[] from;

  Passes(OpenBranch branch, Cut cut) {
    this.branch = branch;
    this.cut = cut;
    sliceRows = (int) Math.min(1 << 26, branch.execution().indexRows() / branch.inputCount());
    partitions = new Partitions(branch, sliceRows);
    from = new int[branch.inputCount()];
  }

  /** Whether the prefixes, by some count of their rows, are too large for one pass. */
  static boolean areNeeded(OpenBranch branch, ToIntFunction<Prefix> rows) {
    long total = 0;
    for (int input = 0; input < branch.inputCount(); input++) {
      total += rows.applyAsInt(branch.prefix(input));
    }
    return total > branch.execution().indexRows();
  }

  @Override
  protected Candidates @Nullable [] computeNext() {
    while (partition < partitions.count()) {
      branch.execution().poll();
      Candidates[] pass = isOpen() ? slices() : null;
      advance();
      if (pass != null) {
        branch.execution().profile().add(Profile.Counter.PASSES, 1);
        return pass;
      }
    }
    partitions.close();
    return endOfData();
  }

  /** Slices are in rank order, so their first rows bound the pass. */
  private boolean isOpen() {
    int[] tuple = branch.newTuple();
    for (int input = 0; input < from.length; input++) {
      if (partitions.size(input, partition) == 0) {
        return false;
      }
      tuple[input] = partitions.row(input, partition, from[input]);
    }
    return cut.isOpen(branch, tuple);
  }

  private Candidates[] slices() {
    Candidates[] slices = new Candidates[from.length];
    for (int input = 0; input < from.length; input++) {
      int[] rows = new int[Math.min(sliceRows, partitions.size(input, partition) - from[input])];
      for (int i = 0; i < rows.length; i++) {
        rows[i] = partitions.row(input, partition, from[input] + i);
      }
      slices[input] = new Candidates(rows, rows.length);
    }
    return slices;
  }

  private void advance() {
    for (int input = 0; input < from.length; input++) {
      if (partitions.size(input, partition) - from[input] > sliceRows) {
        from[input] += sliceRows;
        return;
      }
      from[input] = 0;
    }
    partition++;
  }
}
