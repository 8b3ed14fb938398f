package dev.stairjoin.storage;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Warns of values that were read as written, but hardly as meant, such as a word among numbers. */
final class Strays {
  private static final int SAMPLE = 16;
  private static final int SHOWN_CHARACTERS = 40;

  private static final Set<String> TOTALS = Set.of("total", "totals", "grand total", "sum");

  private Strays() {}

  static List<String> warnings(DataFile file, CsvOptions options, LoadedTable loaded) {
    List<String> warnings = new ArrayList<>();
    for (int c = 0; c < loaded.fields().size(); c++) {
      Field field = loaded.fields().get(c);
      Column column = loaded.table().column(c);
      boolean detected = field.type() == FieldType.VARCHAR && options.typeOf(field.name()) == null;
      String reason = detected && !column.isAbsent() ? whyText(column, options) : null;
      if (reason != null) {
        warnings.add(
            "%s: column '%s' is read as text, because %s"
                .formatted(file.path(), printable(field.name()), reason));
      }
    }
    for (Field field : loaded.fields()) {
      if (options.header() == null && Reading.isTyped(field.name())) {
        warnings.add(
            "%s: the first row is read as the header, though it holds '%s'. To choose, %s"
                .formatted(
                    file.path(),
                    printable(field.name()),
                    CsvFormat.use("header => true or false")));
        break;
      }
    }
    if (endsInTotal(loaded.table())) {
      warnings.add(file.path() + ": the last row looks like a total, and is read as data");
    }
    return warnings;
  }

  /** Returns null for a column that nobody would take for numbers or dates. */
  private static @Nullable String whyText(Column column, CsvOptions options) {
    if (isMostly(column, Reading::isTyped)) {
      int row = firstStray(column, options);
      return row < 0
          ? "its values fit no one spelling. To choose, "
              + CsvFormat.use("decimal_mark, date_order or types")
          : "row %d holds '%s'. To choose, %s"
              .formatted(
                  row + 1,
                  printable(String.valueOf(column.get(row))),
                  CsvFormat.use("null_text or types"));
    }
    return isMostly(column, Strays::isAmount)
        ? "its numbers have a unit. Remove that with REPLACE and CAST, or " + CsvFormat.use("types")
        : null;
  }

  /** Returns whether a value is a number with a currency or percent sign. */
  private static boolean isAmount(String value) {
    StringBuilder number = new StringBuilder();
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c != '%' && Character.getType(c) != Character.CURRENCY_SYMBOL) {
        number.append(c);
      }
    }
    return number.length() == value.length() - 1 && Reading.isTyped(Spaces.trim(number.toString()));
  }

  private static boolean endsInTotal(Table table) {
    String label =
        table.size() > 1 && !table.column(0).isAbsent()
            ? value(table.column(0), table.size() - 1)
            : null;
    return label != null && TOTALS.contains(label.toLowerCase(Locale.ROOT));
  }

  /** Returns a file's text cut short and without control characters, for use in a message. */
  static String printable(String text) {
    String start =
        text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
    return start.replaceAll("\\p{Cc}", " ");
  }

  private static boolean isMostly(Column column, Predicate<String> kind) {
    int balance = 0;
    int count = Math.min(SAMPLE, column.size());
    for (int i = 0; i < count; i++) {
      String value = value(column, (int) ((long) column.size() * i / count));
      if (value != null) {
        balance += kind.test(value) ? 1 : -1;
      }
    }
    return balance > 0;
  }

  private static int firstStray(Column column, CsvOptions options) {
    for (int row = 0; row < column.size(); row++) {
      String value = value(column, row);
      if (value != null && !Reading.isTyped(value, options)) {
        return row;
      }
    }
    return -1;
  }

  /** Returns a trimmed value, or null if a typed column would hold NULL there. */
  private static @Nullable String value(Column column, int row) {
    String value = column.isNull(row) ? "" : Spaces.trim(String.valueOf(column.get(row)));
    return value.isEmpty() || PieceBuilder.isMarker(value.toCharArray(), 0, value.length())
        ? null
        : value;
  }
}
