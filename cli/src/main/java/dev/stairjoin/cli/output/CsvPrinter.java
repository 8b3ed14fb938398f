package dev.stairjoin.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Prints a header and the rows. NULL is an empty field, and the empty string is {@code ""}. */
final class CsvPrinter {
  private CsvPrinter() {}

  static void print(Rows rows, Writer out) throws SQLException, IOException {
    CsvWriter csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(QuoteStrategies.EMPTY)
            .build(out);
    csv.writeRecord(rows.names());
    @Nullable String[] fields = new String[rows.names().size()];
    try {
      while (rows.next()) {
        for (int i = 0; i < fields.length; i++) {
          Object value = rows.get(i);
          fields[i] = value == null ? null : Rows.text(value);
        }
        csv.writeRecord(fields);
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } finally {
      csv.flush();
    }
  }
}
