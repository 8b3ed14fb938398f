package dev.stairjoin.core.column;

import dev.stairjoin.core.disk.Region;
import dev.stairjoin.core.disk.Scratch;
import dev.stairjoin.core.disk.Scratches;

/** Grows a {@link MappedDictionary} in temporary files. */
final class DiskStrings {
  private static final int FIRST_SLOTS = 1 << 10;

  private final Scratch text;
  private final Scratch ends;

  /** Outgrown tables stay in the file, because earlier snapshots read them. */
  private final Scratch tables;

  private Region slots;
  private int size;

  DiskStrings(Scratches files) {
    text = files.open();
    ends = files.open();
    tables = files.open();
    slots = tables.allocate((long) FIRST_SLOTS * Long.BYTES);
  }

  /** Adds the strings of a dictionary that are new, and returns the entry here of each. */
  int[] addAll(Dictionary strings) {
    reserve((long) size + strings.size());
    // The strings all differ, so each need be compared only with those that were here before.
    MappedDictionary known = snapshot();
    int[] entries = new int[strings.size()];
    for (int i = 0; i < entries.length; i++) {
      byte[] string = strings.utf8(i);
      int hash = StringIndex.hash(string, 0, string.length);
      long at = known.probe(hash, string);
      if (slots.longAt(at) == 0) {
        text.put(string);
        ends.putLong(text.position());
        slots.setLong(at, StringIndex.slot(hash, size++));
      }
      entries[i] = (int) slots.longAt(at) - 1;
    }
    return entries;
  }

  MappedDictionary snapshot() {
    return new MappedDictionary(text.region(), ends.region(), slots);
  }

  private void reserve(long strings) {
    long before = slots.length() / Long.BYTES;
    if (strings <= before / 4 * 3) {
      return;
    }
    long after = Long.highestOneBit(strings * 4 / 3) * 2;
    Region old = slots;
    slots = tables.allocate(after * Long.BYTES);
    for (long i = 0; i < before; i++) {
      long slot = old.longAt(i);
      if (slot != 0) {
        long at = (slot >> 32) & (after - 1);
        while (slots.longAt(at) != 0) {
          at = (at + 1) & (after - 1);
        }
        slots.setLong(at, slot);
      }
    }
  }
}
