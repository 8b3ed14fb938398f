package dev.stairjoin.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stairjoin.storage.Sample.Row;
import java.util.ArrayList;
import java.util.List;

/** Finds the separator and the header from the start of a file. */
final class Sniffer {
  /** How much of a file is looked at. The first row of data must start within it. */
  static final int HEAD_BYTES = 256 << 10;

  private static final String SEPARATORS = "\t;,|";

  /** The start of the line with which some exports tell Excel their separator. */
  private static final String DECLARATION = "sep=";

  /** So many rows, with the header, show whether rows end in a separator. */
  private static final int TRAILING_ROWS = 10;

  private Sniffer() {}

  /**
   * What was found.
   *
   * @param names the header's cells
   * @param quotesInDoubt whether {@code "} may turn out to be text, as in most tab-separated files
   */
  record Layout(CsvFormat format, List<String> names, boolean quotesInDoubt) {}

  /**
   * One guess at the format. {@code rows} start with the header, and {@code fit} have its width.
   */
  private record Guess(CsvFormat format, List<Row> rows, int fit) {
    int width() {
      return rows.isEmpty() ? 0 : rows.get(0).width();
    }

    boolean beats(Guess other) {
      return fit > other.fit || (fit == other.fit && width() > other.width());
    }
  }

  /** Takes {@code usual} as the separator unless another fits better. */
  static Layout sniff(byte[] head, char usual) {
    String bytes = new String(head, ISO_8859_1);
    int end = DECLARATION.length() + 1;
    boolean declared =
        bytes.startsWith(DECLARATION)
            && (bytes.startsWith("\n", end) || bytes.startsWith("\r", end))
            && SEPARATORS.indexOf(bytes.charAt(end - 1)) >= 0;
    Guess best = guess(head, declared ? bytes.charAt(end - 1) : usual, false, declared);
    for (int i = 0; i < SEPARATORS.length() && !declared; i++) {
      char separator = SEPARATORS.charAt(i);
      if (separator != usual && bytes.indexOf(separator) >= 0) {
        Guess other = guess(head, separator, false, false);
        best = other.beats(best) ? other : best;
      }
    }
    if (best.rows.isEmpty()) {
      throw new BadLine(1, "the file is empty, and a table needs at least a header");
    }
    CsvFormat format = best.format;
    Row header = best.rows.get(0);
    check(header, head.length == HEAD_BYTES && best.rows.size() == 1);
    return new Layout(format, names(best.rows), format.separator() == '\t' && !header.quoted());
  }

  private static Guess guess(byte[] head, char separator, boolean padded, boolean declared) {
    List<Row> rows = Sample.of(head, new CsvFormat(separator, true, padded, 1));
    rows = rows.subList(declared ? 1 : 0, rows.size());
    if (rows.isEmpty()) {
      return new Guess(new CsvFormat(separator, true, padded, 1), rows, 0);
    }
    rows = rows.subList(findHeader(rows), rows.size());
    Row header = rows.get(0);
    if (!padded && separator != '\t' && isPadded(header)) {
      return guess(head, separator, true, declared);
    }
    int fit = 0;
    for (Row row : rows) {
      fit += row.width() == header.width() && row.width() > 1 ? 1 : 0;
    }
    return new Guess(new CsvFormat(separator, true, padded, header.line()), rows, fit);
  }

  /**
   * Returns the first row, unless a later one is plainly the header: a row of names, fuller than
   * all above it, and either set off from them or with numbers or dates below. A mistake here would
   * drop rows unseen, whereas a title taken for the header mostly fails on the next line.
   */
  private static int findHeader(List<Row> rows) {
    int fullest = 0;
    for (int i = 1; i < rows.size(); i++) {
      Row above = rows.get(i - 1);
      fullest =
          above.isComment() && above.width() != rows.get(rows.size() - 1).width()
              ? fullest
              : Math.max(fullest, above.filled());
      Row row = rows.get(i);
      Row below = rows.get(Math.min(i + 1, rows.size() - 1));
      if (row.filled() > Math.max(1, fullest) && row.width() == below.width() && !row.isComment()) {
        boolean setOff =
            fullest == 0 || (row.afterBlank() && !rows.get(0).cells().get(0).isBlank());
        boolean sparse =
            fullest == 1 || (above.width() == row.width() && 2 * fullest <= row.filled() + 1);
        if (row.typed() == 0 && (setOff || (sparse && below.typed() > 0))) {
          return i;
        }
      }
    }
    return 0;
  }

  private static boolean isPadded(Row header) {
    for (String cell : header.cells().subList(1, header.width())) {
      if (!cell.startsWith(" ")) {
        return false;
      }
    }
    return header.width() > 1;
  }

  private static void check(Row header, boolean runsOn) {
    for (String cell : header.cells()) {
      if (cell.indexOf('\0') >= 0) {
        throw new BadLine(header.line(), "this is not UTF-8 text. Save the file as CSV in UTF-8");
      }
    }
    if (header.width() > CsvFormat.MAX_COLUMNS) {
      throw new BadLine(
          header.line(), "the header has more than " + CsvFormat.MAX_COLUMNS + " columns");
    }
    if (runsOn) {
      throw new BadLine(
          header.line(),
          "no row follows the header within the first " + (HEAD_BYTES >> 10) + " KiB");
    }
    if (header.typed() == header.filled()) {
      throw new BadLine(
          header.line(), "the first row holds values. Add a header that names the columns");
    }
  }

  /** Returns the header's cells, and a blank one if a separator ends every row but the header. */
  private static List<String> names(List<Row> rows) {
    List<String> names = new ArrayList<>(rows.get(0).cells());
    boolean trailing = rows.size() > 2;
    for (Row row : rows.subList(1, Math.min(rows.size(), TRAILING_ROWS))) {
      trailing &= row.width() == names.size() + 1 && row.cells().get(names.size()).isBlank();
    }
    if (trailing) {
      names.add("");
    }
    return names;
  }
}
