package dev.stairjoin.rules.lineage;

import dev.stairjoin.core.join.KeyIndex;
import java.util.Arrays;

/**
 * Finds the rows whose codes may occur twice, so that only they need an index. Two bits for each
 * hash value stay in the processor's cache, where an index of all rows would not.
 */
final class Repeats {
  /** About one in this many of the codes that occur once is a false alarm. */
  private static final int SLOTS_PER_ROW = 8;

  private static final int SLOTS_PER_WORD = Long.SIZE / 2;

  private Repeats() {}

  /** Returns, in order, some rows that include all whose code another row has too. */
  static int[] candidates(long[] codes) {
    long slots = Math.max(SLOTS_PER_WORD, (long) SLOTS_PER_ROW * codes.length);
    int mask = 2 * Integer.highestOneBit((int) (slots / SLOTS_PER_WORD)) - 1;
    // The low half of a word says that a slot was seen, and the high half that it was seen again.
    long[] words = new long[mask + 1];
    for (long code : codes) {
      long hash = KeyIndex.scramble(code);
      int word = (int) (hash >>> Integer.SIZE) & mask;
      long seen = 1L << slot(hash);
      words[word] |= seen | (words[word] & seen) << SLOTS_PER_WORD;
    }
    int[] rows = new int[codes.length];
    int count = 0;
    for (int row = 0; row < codes.length; row++) {
      long hash = KeyIndex.scramble(codes[row]);
      rows[count] = row;
      count +=
          (int) (words[(int) (hash >>> Integer.SIZE) & mask] >>> (SLOTS_PER_WORD + slot(hash))) & 1;
    }
    return Arrays.copyOf(rows, count);
  }

  private static int slot(long hash) {
    return (int) hash & (SLOTS_PER_WORD - 1);
  }
}
