package dev.stairjoin.storage;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The readings that no value of a column has ruled out so far. Shared by the parsing threads. */
final class Candidates {
  private final Set<Reading> remaining = new LinkedHashSet<>(List.of(Reading.values()));

  synchronized Reading best() {
    return remaining.iterator().next();
  }

  /** Rules out each reading that rejects a trimmed field. TEXT always remains. */
  synchronized void require(char[] text, int from, int to) {
    for (Reading reading : Reading.values()) {
      if (!reading.read(text, from, to, new Cell())) {
        remaining.remove(reading);
      }
    }
  }

  /** Leaves only one reading, and TEXT in case it fails. */
  synchronized void choose(Reading reading) {
    remaining.clear();
    remaining.add(reading);
    remaining.add(Reading.TEXT);
  }
}
