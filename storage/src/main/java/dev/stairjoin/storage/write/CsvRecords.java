package dev.stairjoin.storage.write;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.Flushable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Writes records as in RFC 4180. NULL is an empty field, and the empty string is {@code ""}. */
public final class CsvRecords implements Flushable {
  private static final CharMatcher SEPARATORS = CharMatcher.anyOf("\t;,|");

  private final CsvWriter csv;
  private boolean oneColumn;

  public CsvRecords(Writer out, char separator) {
    csv =
        CsvWriter.builder()
            .fieldSeparator(separator)
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(new Quotes())
            .build(out);
  }

  /** Returns a value's text, with every digit that it takes to read the value back. */
  public static String text(Object value) {
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
  }

  public void write(@Nullable Object[] values) throws IOException {
    oneColumn = values.length == 1;
    @Nullable String[] fields = new String[values.length];
    for (int i = 0; i < fields.length; i++) {
      Object value = values[i];
      fields[i] = value == null ? null : text(value);
    }
    try {
      csv.writeRecord(fields);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  @Override
  public void flush() throws IOException {
    csv.flush();
  }

  /**
   * Without quotes, a field of nothing but spaces would be read back as NULL, and a lone column
   * would be split at whatever looks like a separator.
   */
  private final class Quotes implements QuoteStrategy {
    @Override
    public boolean quoteEmpty(int line, int field) {
      return true;
    }

    @Override
    public boolean quoteValue(int line, int field, String value) {
      return value.charAt(0) <= ' '
          || value.charAt(0) == '\u00a0'
          || (oneColumn && SEPARATORS.matchesAnyOf(value));
    }
  }
}
