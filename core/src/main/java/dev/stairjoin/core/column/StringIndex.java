package dev.stairjoin.core.column;

import dev.stairjoin.core.StairjoinException;
import java.nio.ByteBuffer;

/**
 * A hash table over {@link PackedStrings}, with linear probing. A slot holds a string's hash above
 * its position plus one, so probing and growing rarely touch the text.
 */
final class StringIndex {
  private static final int MAX_SLOTS = 1 << 30;

  private final PackedStrings strings;
  private long[] slots;

  /** Indexes strings that are all different, with room for {@code capacity} in all. */
  StringIndex(PackedStrings strings, int capacity) {
    this.strings = strings;
    slots = new long[slotsFor(Math.max(capacity, strings.size()))];
    // Hashing a batch first lets the cache misses of its insertions overlap.
    long[] batch = new long[Math.min(strings.size(), 256)];
    for (int first = 0; first < strings.size(); first += batch.length) {
      int count = Math.min(batch.length, strings.size() - first);
      for (int i = 0; i < count; i++) {
        int at = first + i;
        batch[i] = slot(hash(strings.page(at), strings.start(at), strings.end(at)), at);
      }
      for (int i = 0; i < count; i++) {
        place(batch[i]);
      }
    }
  }

  static int hash(byte[] text, int from, int to) {
    long hash = (long) to - from;
    int i = from;
    if (to - from >= 2 * Long.BYTES) {
      for (ByteBuffer words = ByteBuffer.wrap(text); i <= to - Long.BYTES; i += Long.BYTES) {
        hash = (hash + words.getLong(i)) * 0x9E3779B97F4A7C15L;
        hash ^= hash >>> 32;
      }
    }
    for (; i < to; i++) {
      hash = (hash + text[i]) * 0x9E3779B97F4A7C15L;
    }
    return (int) (((hash ^ (hash >>> 29)) * 0xBF58476D1CE4E5B9L) >>> 32);
  }

  /** Returns the position of a string, or -1. */
  int find(byte[] text, int from, int to) {
    return (int) slots[probe(hash(text, from, to), text, from, to)] - 1;
  }

  /** Returns the position of a string, which it appends if it is new. */
  int intern(byte[] text, int from, int to) {
    int hash = hash(text, from, to);
    int at = probe(hash, text, from, to);
    if (slots[at] != 0) {
      return (int) slots[at] - 1;
    }
    int position = strings.size();
    strings.add(text, from, to);
    slots[at] = slot(hash, position);
    if (position >= slots.length / 4 * 3) {
      grow();
    }
    return position;
  }

  private int probe(int hash, byte[] text, int from, int to) {
    int mask = slots.length - 1;
    for (int at = hash & mask; ; at = (at + 1) & mask) {
      long slot = slots[at];
      if (slot == 0
          || ((int) (slot >>> 32) == hash && strings.matches((int) slot - 1, text, from, to))) {
        return at;
      }
    }
  }

  private void grow() {
    long[] old = slots;
    slots = new long[slotsFor(strings.size())];
    for (long slot : old) {
      if (slot != 0) {
        place(slot);
      }
    }
  }

  private void place(long slot) {
    int mask = slots.length - 1;
    int at = (int) (slot >>> 32) & mask;
    while (slots[at] != 0) {
      at = (at + 1) & mask;
    }
    slots[at] = slot;
  }

  static long slot(int hash, int position) {
    return ((long) hash << 32) | (position + 1);
  }

  private static int slotsFor(int count) {
    long slots = Math.max(16, Long.highestOneBit(count * 4L / 3) * 2);
    if (slots > MAX_SLOTS) {
      throw new StairjoinException(
          "A column holds more than " + MAX_SLOTS / 4 * 3 + " different strings");
    }
    return (int) slots;
  }
}
