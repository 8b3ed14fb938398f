package dev.stairjoin.core.join;

import dev.stairjoin.core.Parallel;

/**
 * Groups entries by a long code, keeping their order within each group.
 *
 * <p>A group is named by its first entry, and occupies the places {@code start(group)} to {@code
 * end(group)} of one array. Codes that are dense, as ids and dictionary codes are, address a table
 * directly. Others are hashed. Either way each thread fills its own part of the table.
 */
public final class KeyIndex {
  /** What {@link #find} returns for an absent code. */
  public static final int NONE = -1;

  /** A direct table is worth this many slots per entry. */
  private static final int SPARSEST = 16;

  /** Only a hashed table needs these once it is built. */
  private long[] codes;

  private final int count;
  private final long min;
  private final boolean direct;

  /** A group plus one, or 0 if free. */
  private final int[] slots;

  /** Probing wraps round within a region of this many slots, which one thread fills. */
  private final int regionMask;

  /** Both empty if all codes differ, so that each entry is its own group, in its own place. */
  private int[] starts = new int[0];

  private int[] entries = new int[0];

  /** Indexes the first {@code count} codes. */
  public KeyIndex(long[] codes, int count) {
    this.codes = codes;
    this.count = count;
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      least = codes[i] < least ? codes[i] : least;
      greatest = codes[i] > greatest ? codes[i] : greatest;
    }
    long span = greatest - least;
    min = least;
    direct = span >= 0 && span < Math.min(1 << 30, (long) SPARSEST * count + 1024);
    int threads = Integer.highestOneBit(Parallel.parts(count / 4));
    // Each region has room for all of its entries, unless the hash is wildly unfair to it.
    slots = new int[direct ? (int) span + 1 : Integer.highestOneBit(count + count / 2 + 1) * 2];
    regionMask = slots.length / threads - 1;
    int[] distances = new int[count];
    int[] repeats = new int[threads];
    Parallel.each(threads, thread -> repeats[thread] = insert(thread, threads, distances));
    for (int repeated : repeats) {
      if (repeated > 0) {
        arrange(distances);
        break;
      }
    }
    if (direct) {
      this.codes = new long[0];
    }
  }

  /** A bijective mix of the bits of a code. */
  public static long scramble(long code) {
    long mixed = (code ^ code >>> 32) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ mixed >>> 29) * 0xBF58476D1CE4E5B9L;
    return mixed ^ mixed >>> 32;
  }

  /** Returns the group of a code, or {@link #NONE}. */
  public int find(long code) {
    if (direct) {
      long slot = code - min;
      return slot >= 0 && slot < slots.length ? slots[(int) slot] - 1 : NONE;
    }
    return slots[probe(home(code), code)] - 1;
  }

  public boolean isUnique() {
    return starts.length == 0;
  }

  /** Whether it takes little more than an int for each entry, as one on a primary key does. */
  boolean isCompact() {
    return direct && isUnique() && slots.length <= count + count / 4;
  }

  public int start(int group) {
    return isUnique() ? group : starts[group];
  }

  public int end(int group) {
    return isUnique() ? group + 1 : starts[group + 1];
  }

  /** The entry at a place. */
  public int entry(int place) {
    return isUnique() ? place : entries[place];
  }

  /** Inserts one thread's codes. For each repeat, notes how far back its group's first entry is. */
  private int insert(int thread, int threads, int[] distances) {
    int from = (int) ((long) slots.length * thread / threads);
    int to = (int) ((long) slots.length * (thread + 1) / threads);
    int repeats = 0;
    int[] own = new int[Math.min(count, 1024)];
    for (int batch = 0; batch < count; batch += own.length) {
      // Picking without a branch, and then inserting, lets the cache misses overlap.
      int picked = 0;
      for (int i = batch; i < Math.min(count, batch + own.length); i++) {
        int home = home(codes[i]);
        own[picked] = i;
        picked += (from - 1 - home & home - to) >>> 31;
      }
      for (int p = 0; p < picked; p++) {
        int i = own[p];
        int slot = direct ? home(codes[i]) : probe(home(codes[i]), codes[i]);
        if (slots[slot] == 0) {
          slots[slot] = i + 1;
        } else {
          distances[i] = i + 1 - slots[slot];
          repeats++;
        }
      }
    }
    return repeats;
  }

  private int home(long code) {
    return direct ? (int) (code - min) : (int) scramble(code) & slots.length - 1;
  }

  private int probe(int home, long code) {
    int slot = home;
    while (slots[slot] != 0 && codes[slots[slot] - 1] != code) {
      slot = (slot & ~regionMask) | (slot + 1 & regionMask);
    }
    return slot;
  }

  /** A counting sort by group. */
  private void arrange(int[] distances) {
    starts = new int[count + 1];
    entries = new int[count];
    for (int i = 0; i < count; i++) {
      starts[i - distances[i]]++;
    }
    for (int i = 0; i < count; i++) {
      starts[i + 1] += starts[i];
    }
    for (int i = count - 1; i >= 0; i--) {
      entries[--starts[i - distances[i]]] = i;
    }
  }
}
