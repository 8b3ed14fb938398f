package dev.stairjoin.storage;

/**
 * How a file is laid out.
 *
 * @param separator what stands between fields
 * @param quoted whether a {@code "} at the start of a field opens a quotation, or is just text
 * @param padded whether spaces round fields are layout, as in {@code a, b, c}
 * @param headerLine the line of the column names, from 1; the lines above it are skipped
 */
record CsvFormat(char separator, boolean quoted, boolean padded, int headerLine) {
  static final int MAX_COLUMNS = 4096;
  static final int MAX_RECORD_BYTES = 16 << 20;

  CsvFormat withoutQuotes() {
    return new CsvFormat(separator, false, padded, headerLine);
  }
}
