package dev.stairjoin.storage.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stairjoin.storage.Field;
import dev.stairjoin.storage.FieldType;
import dev.stairjoin.storage.Options;
import dev.stairjoin.storage.WriteOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes delimited text in UTF-8, in spellings that the loader reads back. */
final class CsvOutput implements WriteOptions {
  private static final String FORMULA_STARTS = "=+-@\t\r";
  private static final long DAY_MILLIS = 86_400_000;
  private static final DateTimeFormatter DATE = format("uuuu-MM-dd");
  private static final DateTimeFormatter TIME = format("HH:mm:ss.SSS");
  private static final DateTimeFormatter TIMESTAMP = format("uuuu-MM-dd HH:mm:ss.SSS");

  private final char separator;
  private final boolean header;

  /** Null if the user has not chosen, and so is warned. */
  private final @Nullable Boolean escapeFormulas;

  CsvOutput(Map<String, String> values, char usualSeparator) {
    Options given = new Options("COPY to CSV", values, "separator", "header", "escape_formulas");
    separator = Objects.requireNonNullElse(given.delimiter("separator"), usualSeparator);
    if (separator == '"' || separator == '#') {
      throw given.invalid("separator", "a character other than \" and #");
    }
    header = !Boolean.FALSE.equals(given.flag("header"));
    escapeFormulas = given.flag("escape_formulas");
  }

  @Override
  public long write(
      List<Field> fields,
      Iterator<@Nullable Object[]> rows,
      OutputStream out,
      Consumer<String> warnings)
      throws IOException {
    CsvRecords csv = new CsvRecords(new OutputStreamWriter(out, UTF_8), separator);
    boolean formulas = false;
    if (header) {
      csv.write(fields.stream().map(field -> cell(field.name(), FieldType.VARCHAR)).toArray());
      formulas = fields.stream().anyMatch(field -> isFormula(field.name()));
    }
    boolean blankRows = false;
    long count = 0;
    @Nullable Object[] cells = new Object[fields.size()];
    for (; rows.hasNext(); count++) {
      @Nullable Object[] row = rows.next();
      boolean blank = true;
      for (int c = 0; c < cells.length; c++) {
        Object value = row[c];
        cells[c] = value == null ? null : cell(value, fields.get(c).type());
        blank &= value == null;
        formulas |= value instanceof String text && isFormula(text);
      }
      blankRows |= blank;
      csv.write(cells);
    }
    csv.flush();
    if (formulas && escapeFormulas == null) {
      warnings.accept(
          "a spreadsheet may run text that starts with =, +, - or @ as a formula."
              + " Add (escape_formulas => true) to prevent that, or false to accept it");
    }
    if (blankRows) {
      warnings.accept(
          "a row of only NULLs is blank. To read it back, use READ_CSV with keep_blank_rows => true");
    }
    return count;
  }

  private Object cell(Object value, FieldType type) {
    return switch (type) {
      case DATE -> DATE.format(Instant.ofEpochMilli(((Number) value).longValue() * DAY_MILLIS));
      case TIME -> TIME.format(Instant.ofEpochMilli(((Number) value).longValue()));
      case TIMESTAMP -> TIMESTAMP.format(Instant.ofEpochMilli(((Number) value).longValue()));
      case VARCHAR ->
          Boolean.TRUE.equals(escapeFormulas) && isFormula(value.toString()) ? "'" + value : value;
      case BOOLEAN, BIGINT, DOUBLE, DECIMAL -> value;
    };
  }

  private static boolean isFormula(String text) {
    return !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0;
  }

  private static DateTimeFormatter format(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).withZone(ZoneOffset.UTC);
  }
}
