package dev.stairjoin.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;

/** The first records of a file that are not blank, read leniently under a guess at its format. */
final class Sample extends RecordHandler {
  private static final int RECORDS = 50;

  private final List<Row> rows = new ArrayList<>();
  private List<String> cells = new ArrayList<>();
  private int linesBefore;
  private int filled;
  private boolean quoted;
  private boolean afterBlank;

  /**
   * A record.
   *
   * @param filled how many cells are not blank
   * @param quoted whether any cell is in quotes
   * @param afterBlank whether a blank line stands right above it
   */
  record Row(int line, List<String> cells, int filled, boolean quoted, boolean afterBlank) {
    int width() {
      return cells.size();
    }

    boolean isComment() {
      return cells.get(0).startsWith("#");
    }

    /** Returns how many cells hold a number, a date or a boolean. */
    int typed() {
      int count = 0;
      for (String cell : cells) {
        count += Reading.isTyped(Spaces.trim(cell)) ? 1 : 0;
      }
      return count;
    }
  }

  private Sample() {}

  static List<Row> of(byte[] head, CsvFormat format) {
    Sample sample = new Sample();
    sample.linesBefore = format.headerLine() - 1;
    int from = Chunks.afterLines(head, 0, sample.linesBefore);
    while (from < head.length && sample.rows.size() < RECORDS) {
      try {
        sample.read(
            new InputStreamReader(new ByteArrayInputStream(head, from, head.length - from), UTF_8),
            format,
            true);
        break;
      } catch (CsvParseException e) {
        // A title may quote as it likes. In a row, the load will report the fault.
        int start = Chunks.afterLines(head, from, (int) sample.line() - 1);
        from = Chunks.afterLines(head, start, 1);
        sample.addUnparsed(new String(head, start, from - start, UTF_8), format);
      }
    }
    return sample.rows;
  }

  /**
   * Adds a line with broken quotes as one cell, unless quotes may be text, as they may with tabs.
   */
  private void addUnparsed(String line, CsvFormat format) {
    String text = line.replace("\r", "").replace("\n", "");
    cells = format.separator() == '\t' ? List.of(text.split("\t", -1)) : List.of(text);
    filled = cells.size();
    quoted = false;
    endRecord();
    linesBefore += (int) line();
  }

  @Override
  protected void addField(char[] buffer, int offset, int length, boolean inQuotes) {
    String cell = new String(buffer, offset, length);
    cells.add(cell);
    filled += cell.isBlank() ? 0 : 1;
    quoted |= inQuotes;
  }

  @Override
  boolean endRecord() {
    if (filled > 0) {
      rows.add(new Row(linesBefore + (int) line(), cells, filled, quoted, afterBlank));
    }
    afterBlank = filled == 0;
    cells = new ArrayList<>();
    filled = 0;
    quoted = false;
    return rows.size() < RECORDS;
  }
}
