package dev.stairjoin.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The ways to print a result. None holds more than a bounded number of rows. */
public enum Format {
  TABLE,
  CSV,
  JSON;

  /** Prints all rows and returns how many there were. */
  public long print(ResultSet result, Writer out) throws SQLException, IOException {
    Rows rows = new Rows(result);
    switch (this) {
      case TABLE -> new TablePrinter(rows, out).print();
      case CSV -> CsvPrinter.print(rows, out);
      case JSON -> JsonPrinter.print(rows, out);
    }
    return rows.count();
  }
}
