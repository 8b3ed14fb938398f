package dev.stairjoin.core.column;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Ranks strings as {@link String#compareTo} does, by radix sorts of seven bytes at a time. */
final class StringRanks {
  private static final int STEP = 7;

  private StringRanks() {}

  /** Positions in the order whose strings agree in their first {@code depth} bytes. */
  private record Tie(int from, int to, int depth) {}

  /** The strings must all be different. */
  static int[] of(PackedStrings strings) {
    int size = strings.size();
    int[] order = new int[size];
    Arrays.setAll(order, i -> i);
    long[] keys = new long[size];
    Deque<Tie> ties = new ArrayDeque<>();
    ties.push(new Tie(0, size, 0));
    while (!ties.isEmpty()) {
      Tie tie = ties.pop();
      for (int i = tie.from; i < tie.to; i++) {
        keys[i] = key(strings, order[i], tie.depth);
      }
      LongSort.descending(keys, order, tie.from, tie.to);
      int start = tie.from;
      for (int i = start + 1; i <= tie.to; i++) {
        if (i == tie.to || keys[i] != keys[start]) {
          if (i - start > 1) {
            ties.push(new Tie(start, i, tie.depth + STEP));
          }
          start = i;
        }
      }
    }
    int[] ranks = new int[size];
    for (int i = 0; i < size; i++) {
      ranks[order[i]] = size - 1 - i;
    }
    return ranks;
  }

  /** Packs the next bytes above their count, which puts a prefix before its extensions. */
  private static long key(PackedStrings strings, int index, int depth) {
    byte[] page = strings.page(index);
    int start = strings.start(index) + depth;
    int count = Math.min(STEP, strings.end(index) - start);
    long key = 0;
    for (int i = 0; i < STEP; i++) {
      key = (key << 8) | (i < count ? weight(page[start + i] & 0xFF) : 0);
    }
    return (key << 3) | count;
  }

  /** In UTF-16, U+E000 to U+FFFF (lead bytes EE and EF) follow the supplementary characters. */
  private static int weight(int unit) {
    return unit == 0xEE || unit == 0xEF ? unit + 0x10 : unit;
  }
}
