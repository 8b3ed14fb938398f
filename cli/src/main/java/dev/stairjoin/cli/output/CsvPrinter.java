package dev.stairjoin.cli.output;

import dev.stairjoin.storage.write.CsvRecords;
import java.io.IOException;
import java.io.Writer;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Prints a header and the rows, as COPY writes them to a file. */
final class CsvPrinter {
  private CsvPrinter() {}

  static void print(Rows rows, Writer out) throws SQLException, IOException {
    CsvRecords csv = new CsvRecords(out, ',');
    @Nullable Object[] values = new Object[rows.names().size()];
    try {
      csv.write(rows.names().toArray());
      while (rows.next()) {
        for (int i = 0; i < values.length; i++) {
          values[i] = rows.get(i);
        }
        csv.write(values);
      }
    } finally {
      csv.flush();
    }
  }
}
