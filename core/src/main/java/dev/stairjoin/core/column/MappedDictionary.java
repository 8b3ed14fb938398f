package dev.stairjoin.core.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stairjoin.core.disk.Region;
import java.util.Arrays;

/** A dictionary of different strings in mapped files, with its hash table. */
final class MappedDictionary extends Dictionary {
  private final Region text;

  /** Where each string ends in the text, as longs. */
  private final Region ends;

  /** As in {@link StringIndex}. A builder may since have added entries past {@link #size}. */
  private final Region slots;

  MappedDictionary(Region text, Region ends, Region slots) {
    this.text = text;
    this.ends = ends;
    this.slots = slots;
  }

  Region text() {
    return text;
  }

  Region ends() {
    return ends;
  }

  Region slots() {
    return slots;
  }

  @Override
  ColumnType type() {
    return ColumnType.STRING;
  }

  @Override
  int size() {
    return (int) (ends.length() / Long.BYTES);
  }

  @Override
  Object value(int entry) {
    return new String(utf8(entry), UTF_8);
  }

  @Override
  byte[] utf8(int entry) {
    long start = entry == 0 ? 0 : ends.longAt(entry - 1L);
    return text.bytes(start, (int) (ends.longAt(entry) - start));
  }

  @Override
  long bytes() {
    return 0;
  }

  @Override
  int find(Dictionary other, int entry) {
    if (other.type() != ColumnType.STRING && !(other.value(entry) instanceof String)) {
      return -1;
    }
    byte[] string = other.utf8(entry);
    return (int) slots.longAt(probe(StringIndex.hash(string, 0, string.length), string)) - 1;
  }

  /** Returns the slot that holds a string, or else the free one where it would go. */
  long probe(int hash, byte[] string) {
    long mask = slots.length() / Long.BYTES - 1;
    for (long at = hash & mask; ; at = (at + 1) & mask) {
      long slot = slots.longAt(at);
      int entry = (int) slot - 1;
      if (slot == 0
          || ((int) (slot >>> 32) == hash
              && entry < size()
              && Arrays.equals(utf8(entry), string))) {
        return at;
      }
    }
  }

  @Override
  int[] computeRanks() {
    PackedStrings strings = new PackedStrings();
    for (int entry = 0; entry < size(); entry++) {
      byte[] string = utf8(entry);
      strings.add(string, 0, string.length);
    }
    return StringRanks.of(strings);
  }
}
