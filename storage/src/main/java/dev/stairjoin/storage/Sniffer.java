package dev.stairjoin.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stairjoin.storage.Sample.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Finds the separator and the header from the start of a file. */
final class Sniffer {
  /** How much of a file is looked at. The first row of data must start within it. */
  static final int HEAD_BYTES = 256 << 10;

  private static final String SEPARATORS = "\t;,|";

  /** The start of the line with which some exports tell Excel their separator. */
  private static final String DECLARATION = "sep=";

  /** So many rows, with the header, show whether rows end in a separator. */
  private static final int TRAILING_ROWS = 10;

  private final byte[] head;
  private final CsvOptions options;

  Sniffer(byte[] head, CsvOptions options) {
    this.head = head;
    this.options = options;
  }

  /**
   * What was found.
   *
   * @param names the header's cells
   * @param quotesInDoubt whether {@code "} may turn out to be text, as in most tab-separated files
   * @param quotesAll whether fields are quoted without need, so that {@code ""} stands for NULL
   */
  record Layout(
      CsvFormat format,
      List<String> names,
      boolean quotesInDoubt,
      boolean quotesAll,
      CsvOptions options) {
    Layout withoutQuotes() {
      return new Layout(format.withoutQuotes(), names, false, false, options);
    }
  }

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
  Layout sniff(char usual) {
    String bytes = new String(head, ISO_8859_1);
    if (bytes.startsWith("PAR1") && bytes.indexOf('\0') >= 0) {
      throw new BadLine(1, "this is a Parquet file. Name it .parquet, or use READ_PARQUET");
    }
    int end = DECLARATION.length() + 1;
    boolean declared =
        options.skipLines() == null
            && bytes.startsWith(DECLARATION)
            && (bytes.startsWith("\n", end) || bytes.startsWith("\r", end))
            && SEPARATORS.indexOf(bytes.charAt(end - 1)) >= 0;
    Character given = options.separator();
    Guess best =
        guess(given != null ? given : declared ? bytes.charAt(end - 1) : usual, false, declared);
    for (int i = 0; i < SEPARATORS.length() && !declared && given == null; i++) {
      char separator = SEPARATORS.charAt(i);
      if (separator != usual && separator != quote() && bytes.indexOf(separator) >= 0) {
        Guess other = guess(separator, false, false);
        best = other.beats(best) ? other : best;
      }
    }
    if (best.rows.isEmpty()) {
      throw new BadLine(
          1,
          options.skipLines() == null
              ? "the file is empty, and a table needs at least a header"
              : "after skip_lines, no row starts within the first " + (HEAD_BYTES >> 10) + " KiB");
    }
    CsvFormat format = best.format;
    Row header = best.rows.get(0);
    check(header, head.length == HEAD_BYTES && best.rows.size() == 1);
    return new Layout(
        options.hasHeader() ? format : firstLine(format, declared),
        names(best.rows),
        format.separator() == '\t' && !header.quoted() && options.quote() == null,
        options.hasHeader() && quotesWithoutNeed(header, format),
        options);
  }

  /** With no header, blank rows above the first value may be rows too. */
  private CsvFormat firstLine(CsvFormat format, boolean declared) {
    return new CsvFormat(
        format.separator(), quote(), format.padded(), skipped() + (declared ? 2 : 1));
  }

  private static boolean quotesWithoutNeed(Row header, CsvFormat format) {
    String special = "\r\n#" + format.separator() + format.quote();
    return header.quoted()
        && String.join("", header.cells()).chars().allMatch(c -> special.indexOf(c) < 0);
  }

  private char quote() {
    return Objects.requireNonNullElse(options.quote(), '"');
  }

  private int skipped() {
    return Objects.requireNonNullElse(options.skipLines(), 0);
  }

  private Guess guess(char separator, boolean padded, boolean declared) {
    List<Row> rows = Sample.of(head, new CsvFormat(separator, quote(), padded, skipped() + 1));
    rows = rows.subList(declared ? 1 : 0, rows.size());
    if (rows.isEmpty()) {
      return new Guess(new CsvFormat(separator, quote(), padded, 1), rows, 0);
    }
    if (options.hasHeader() && options.skipLines() == null) {
      rows = rows.subList(findHeader(rows), rows.size());
    }
    Row header = rows.get(0);
    if (!padded && separator > ' ' && isPadded(header)) {
      return guess(separator, true, declared);
    }
    int fit = 0;
    for (Row row : rows) {
      fit += row.width() == header.width() && row.width() > 1 ? 1 : 0;
    }
    return new Guess(new CsvFormat(separator, quote(), padded, header.line()), rows, fit);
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

  private void check(Row header, boolean runsOn) {
    for (String cell : header.cells()) {
      if (cell.indexOf('\0') >= 0) {
        throw new BadLine(
            header.line(),
            "this is not UTF-8 text. Save the file as CSV in UTF-8, or "
                + CsvFormat.use("an encoding, as in encoding => 'UTF-16'"));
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
    if (options.header() == null && header.typed() == header.filled()) {
      throw new BadLine(
          header.line(),
          "the first row holds values. Add a header that names the columns, or "
              + CsvFormat.use("header => false, or true if these are names"));
    }
  }

  /** Returns the header's cells, and a blank one if a separator ends every row but the header. */
  private List<String> names(List<Row> rows) {
    List<String> names = new ArrayList<>(rows.get(0).cells());
    for (int c = 0; c < names.size() && !options.hasHeader(); c++) {
      names.set(c, "column" + (c + 1));
    }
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
