package dev.stairjoin.storage;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The readings that no value of a column has ruled out so far. Shared by the parsing threads. */
final class Candidates {
  private final Set<Reading> remaining = new LinkedHashSet<>();
  private final String name;
  private final boolean keepsText;
  private final @Nullable FieldType declared;

  Candidates(String name, CsvOptions options, boolean keepsText) {
    this.keepsText = keepsText;
    this.name = name;
    this.declared = options.typeOf(name);
    for (Reading reading : Reading.values()) {
      if (options.allows(reading)
          && (declared == null
              || declared == reading.type(false)
              || declared == reading.type(true))) {
        remaining.add(reading);
      }
    }
  }

  /** Returns the type that the user gave the column, if any. */
  @Nullable FieldType declared() {
    return declared;
  }

  /** Whether the values are wanted even if they turn out to be text. */
  boolean keepsText() {
    return keepsText;
  }

  synchronized Reading best() {
    return remaining.iterator().next();
  }

  /** Reads a trimmed field. A declared type takes no wider value, but any run of digits. */
  boolean read(Reading reading, char[] text, int from, int to, Cell cell) {
    if (reading.read(text, from, to, cell)) {
      return declared == null || !cell.wide || declared == reading.type(true);
    }
    return declared != null
        && reading.isNumber()
        && Numbers.readDigits(text, from, to, reading, declared, cell);
  }

  /** Rules out each reading that rejects a trimmed field, and fails if none would remain. */
  synchronized void require(char[] text, int from, int to, long line) {
    Set<Reading> fitting = new LinkedHashSet<>(remaining);
    fitting.removeIf(reading -> !read(reading, text, from, to, new Cell()));
    if (fitting.isEmpty()) {
      throw new BadLine(
          line,
          "'%s' in column '%s' is not a %s. If it stands for NULL, say so with null_text"
              .formatted(
                  Strays.printable(new String(text, from, to - from)),
                  Strays.printable(name),
                  declared));
    }
    remaining.retainAll(fitting);
  }

  /** Leaves only one reading, and TEXT in case it fails in a column of no declared type. */
  synchronized void choose(Reading reading) {
    remaining.clear();
    remaining.add(reading);
    if (declared == null) {
      remaining.add(Reading.TEXT);
    }
  }
}
