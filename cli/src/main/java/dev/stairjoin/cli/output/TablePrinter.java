package dev.stairjoin.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints aligned columns, a page of rows at a time. A later page may widen a column. */
final class TablePrinter {
  private static final int PAGE_ROWS = 1000;

  /** A longer value sticks out of its column, so that it does not pad every other row. */
  private static final int MAX_WIDTH = 120;

  private final Rows rows;
  private final Writer out;
  private final int[] widths;

  TablePrinter(Rows rows, Writer out) {
    this.rows = rows;
    this.out = out;
    this.widths = new int[rows.names().size()];
  }

  void print() throws SQLException, IOException {
    String[][] header = new String[widths.length][];
    for (int i = 0; i < widths.length; i++) {
      header[i] = measure(i, rows.names().get(i));
    }
    List<String[][]> page = new ArrayList<>();
    boolean more = fill(page);
    printRow(header);
    for (int i = 0; i < widths.length; i++) {
      out.write((i == 0 ? "" : "-+-") + "-".repeat(widths[i]));
    }
    out.write('\n');
    while (!page.isEmpty()) {
      for (String[][] row : page) {
        printRow(row);
      }
      page.clear();
      more = more && fill(page);
    }
  }

  /** Reads a page, and returns whether more rows may follow. */
  private boolean fill(List<String[][]> page) throws SQLException {
    while (page.size() < PAGE_ROWS && rows.next()) {
      String[][] row = new String[widths.length][];
      for (int i = 0; i < widths.length; i++) {
        row[i] = measure(i, text(rows.get(i)));
      }
      page.add(row);
    }
    return page.size() == PAGE_ROWS;
  }

  private static String text(@Nullable Object value) {
    if (value instanceof Double number) {
      return Text.rounded(number);
    }
    return value == null ? "NULL" : Rows.text(value);
  }

  /** Returns the lines of a cell, and widens its column to hold them. */
  private String[] measure(int column, String text) {
    String[] lines = Text.harmless(text).split("\n", 0);
    for (String line : lines) {
      widths[column] = Math.max(widths[column], Math.min(MAX_WIDTH, Text.width(line)));
    }
    return lines;
  }

  private void printRow(String[][] cells) throws IOException {
    int height = 1;
    for (String[] cell : cells) {
      height = Math.max(height, cell.length);
    }
    for (int y = 0; y < height; y++) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < cells.length; i++) {
        String text = y < cells[i].length ? cells[i][y] : "";
        String padding = " ".repeat(Math.max(0, widths[i] - Text.width(text)));
        line.append(i == 0 ? "" : " | ");
        if (rows.isNumeric(i)) {
          line.append(padding).append(text);
        } else {
          line.append(text).append(i == cells.length - 1 ? "" : padding);
        }
      }
      out.append(line).append('\n');
    }
  }
}
