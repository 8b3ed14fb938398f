package dev.stairjoin.storage;

/** A way to read a column. A column gets the first one that accepts all its values. */
enum Reading {
  /** Numbers such as 1,234.5. */
  DECIMAL_POINT,
  /** Numbers such as 1.234,5. */
  DECIMAL_COMMA,
  BOOLEAN,
  DAY_FIRST,
  MONTH_FIRST,
  TEXT;

  /** Returns whether any reading but TEXT accepts a value. */
  static boolean isTyped(String value) {
    return isTyped(value, CsvOptions.DEFAULT);
  }

  static boolean isTyped(String value, CsvOptions options) {
    char[] text = value.toCharArray();
    Cell cell = new Cell();
    for (Reading reading : values()) {
      if (reading != TEXT
          && options.allows(reading)
          && text.length > 0
          && reading.read(text, 0, text.length, cell)) {
        return true;
      }
    }
    return false;
  }

  /** Reads a trimmed field that is not empty into {@code cell}, or returns false. */
  boolean read(char[] text, int from, int to, Cell cell) {
    cell.wide = false;
    cell.evidence = Cell.Evidence.NONE;
    return switch (this) {
      case DECIMAL_POINT -> Numbers.read(text, from, to, '.', cell);
      case DECIMAL_COMMA -> Numbers.read(text, from, to, ',', cell);
      case BOOLEAN -> {
        cell.whole = Cell.spells(text, from, to, "true") ? 1 : 0;
        yield cell.whole == 1 || Cell.spells(text, from, to, "false");
      }
      case DAY_FIRST, MONTH_FIRST -> new Dates(text, from, to).read(this == DAY_FIRST, cell);
      case TEXT -> true;
    };
  }

  boolean isNumber() {
    return this == DECIMAL_POINT || this == DECIMAL_COMMA;
  }

  /** Returns the reading that gives some of the same spellings another meaning, or else this. */
  Reading rival() {
    return switch (this) {
      case DECIMAL_POINT -> DECIMAL_COMMA;
      case DECIMAL_COMMA -> DECIMAL_POINT;
      case DAY_FIRST -> MONTH_FIRST;
      case MONTH_FIRST -> DAY_FIRST;
      case BOOLEAN, TEXT -> this;
    };
  }

  FieldType type(boolean wide) {
    return switch (this) {
      case DECIMAL_POINT, DECIMAL_COMMA -> wide ? FieldType.DOUBLE : FieldType.BIGINT;
      case DAY_FIRST, MONTH_FIRST -> wide ? FieldType.TIMESTAMP : FieldType.DATE;
      case BOOLEAN -> FieldType.BOOLEAN;
      case TEXT -> FieldType.VARCHAR;
    };
  }
}
