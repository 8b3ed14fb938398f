package dev.stairjoin.storage;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnBuilder;
import dev.stairjoin.storage.Cell.Evidence;
import org.jspecify.annotations.Nullable;

/** Collects a {@link Piece} under its column's best reading, and gives up if a value rejects it. */
final class PieceBuilder {
  /** These mean NULL in a column that is not text. */
  private static final String[] MARKERS = {"null", "na", "n/a", "#n/a", "none", "\\n"};

  private final Candidates candidates;
  private final Reading reading;
  private final int expectedRows;
  private final Cell cell = new Cell();
  private ColumnBuilder values;
  private byte[] ascii = new byte[64];
  private boolean wide;
  private boolean hasValue;
  private boolean hasMarker;
  private boolean proved;
  private Piece.@Nullable Doubt doubt;
  private boolean rejected;

  PieceBuilder(Candidates candidates, int expectedRows) {
    this.expectedRows = expectedRows;
    this.candidates = candidates;
    this.reading = candidates.best();
    this.wide =
        candidates.declared() == reading.type(true) && reading.type(true) != reading.type(false);
    this.values = new ColumnBuilder(reading.type(wide).columnType(), expectedRows);
  }

  void addNull() {
    values.addNull();
  }

  void add(char[] text, int from, int to, long line) {
    if (reading == Reading.TEXT && !candidates.keepsText()) {
      hasValue = true;
      addNull();
    } else if (reading == Reading.TEXT) {
      addText(text, from, to);
    } else if (!rejected) {
      int start = Spaces.skip(text, from, to);
      int end = Spaces.skipBack(text, start, to);
      if (start < end && candidates.read(reading, text, start, end, cell)) {
        addCell();
        proved |= cell.evidence == Evidence.PROOF;
        if (doubt == null && cell.evidence == Evidence.DOUBT) {
          doubt = new Piece.Doubt(line, new String(text, start, end - start));
        }
      } else if (start == end || isMarker(text, start, end)) {
        hasMarker = true;
        values.addNull();
      } else {
        rejected = true;
        candidates.require(text, start, end, line);
      }
    }
  }

  /** Returns null if the chunk must be read again, under the column's next reading. */
  @Nullable Piece build() {
    return rejected
        ? null
        : new Piece(reading, values.build(), wide, hasValue, hasMarker, proved, doubt);
  }

  /** Returns a builder that starts with integers as doubles, or with dates as timestamps. */
  static ColumnBuilder widen(Column narrow, Reading reading, int expectedRows) {
    ColumnBuilder widened = new ColumnBuilder(reading.type(true).columnType(), expectedRows);
    long scale = reading.isNumber() ? 1 : Dates.DAY_MILLIS;
    for (int row = 0; row < narrow.size(); row++) {
      if (narrow.isNull(row)) {
        widened.addNull();
      } else {
        widened.addLong(narrow.getLong(row) * scale);
      }
    }
    return widened;
  }

  private void addCell() {
    hasValue = true;
    if (cell.wide && !wide) {
      wide = true;
      values = widen(values.build(), reading, expectedRows);
    }
    if (reading == Reading.BOOLEAN) {
      values.add(cell.whole != 0);
    } else if (!reading.isNumber()) {
      values.addLong(wide ? cell.whole : cell.whole / Dates.DAY_MILLIS);
    } else if (cell.wide) {
      values.addDouble(cell.real);
    } else {
      values.addLong(cell.whole);
    }
  }

  private void addText(char[] text, int from, int to) {
    hasValue = true;
    int length = to - from;
    if (length > ascii.length) {
      ascii = new byte[2 * length];
    }
    int bits = 0;
    for (int i = 0; i < length; i++) {
      bits |= text[from + i];
      ascii[i] = (byte) text[from + i];
    }
    if (bits < 0x80) {
      values.addUtf8(ascii, 0, length);
    } else {
      values.add(new String(text, from, length));
    }
  }

  static boolean isMarker(char[] text, int from, int to) {
    for (String marker : MARKERS) {
      if (Cell.spells(text, from, to, marker)) {
        return true;
      }
    }
    return false;
  }
}
