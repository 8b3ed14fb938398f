package dev.stairjoin.core.widening;

import dev.stairjoin.core.Bisection;

/**
 * Decides how deep each input is read.
 *
 * <p>An input's <em>corner</em> is the tuple of its first unread row and the top row of every other
 * input. Its score bounds each result that uses an unread row of that input: the corner bound of
 * Ilyas, Aref and Elmagarmid's rank join. An input is widened only while its corner is open.
 */
public final class Corners {
  /** By how much prefixes grow in a round, unless there is reason for another factor. */
  public static final int GROWTH = 4;

  /** Rounds up to this depth stay in the processor's cache, and cost next to nothing. */
  private static final int CHEAP_DEPTH = 1 << 16;

  private final long firstDepth;
  private double depth;

  public Corners(long firstDepth) {
    this.firstDepth = firstDepth;
  }

  /** The leap that suits a top-k search, given whether it has found nothing so far. */
  public static int leap(boolean barren) {
    return barren ? 8 : 2;
  }

  /**
   * Scans more of each input whose corner is open. Returns whether there was any.
   *
   * @param leap a costly round goes on to the end of an input if that is at most this many times as
   *     far, since it would probably be followed by one that does
   */
  public boolean widen(Frontier inputs, double growth, int leap) {
    for (int input = 0; input < inputs.inputCount(); input++) {
      depth = Math.max(depth, (double) inputs.scanned(input));
    }
    depth = Math.max((double) firstDepth, Math.ceil(depth * growth));
    boolean widened = false;
    for (int input = 0; input < inputs.inputCount(); input++) {
      if (!inputs.isExhausted(input) && inputs.isOpen(input, inputs.scanned(input))) {
        boolean all = depth * (depth > CHEAP_DEPTH ? leap : 1) >= inputs.size(input);
        scan(inputs, input, all ? inputs.size(input) : (long) depth);
        widened = true;
      }
    }
    return widened;
  }

  /** Widens until every corner is closed, which under a fixed cut takes no round in between. */
  public void close(Frontier inputs) {
    boolean open = true;
    while (open) {
      open = widen(inputs, GROWTH, 1);
    }
  }

  private static void scan(Frontier inputs, int input, long reach) {
    long end = inputs.fetch(input, reach);
    inputs.scanTo(
        input,
        Bisection.firstLong(inputs.scanned(input) + 1, end, row -> !inputs.isOpen(input, row)));
  }
}
