package dev.stairjoin.storage;

/**
 * How a file is laid out.
 *
 * @param separator what stands between fields
 * @param quote what opens a quotation at the start of a field, or {@link #NO_QUOTE}
 * @param padded whether spaces round fields are layout, as in {@code a, b, c}
 * @param headerLine the line of the first record, from 1; the lines above it are skipped
 */
record CsvFormat(char separator, char quote, boolean padded, int headerLine) {
  static final int MAX_COLUMNS = Field.MAX_COLUMNS;
  static final int MAX_RECORD_BYTES = 16 << 20;

  /** FastCSV always has a quote character. No decoded field starts with a low surrogate. */
  static final char NO_QUOTE = Character.MIN_LOW_SURROGATE;

  /** Returns the advice to use an option, which ends the message on anything ambiguous. */
  static String use(String option) {
    return "use READ_CSV with " + option;
  }

  boolean quoted() {
    return quote != NO_QUOTE;
  }

  CsvFormat withoutQuotes() {
    return new CsvFormat(separator, NO_QUOTE, padded, headerLine);
  }
}
