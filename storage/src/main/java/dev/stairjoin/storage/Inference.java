package dev.stairjoin.storage;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides the columns whose own values fit two readings, such as 1,234 or 01/02/2024. The file's
 * other columns decide, or else its separator. Where neither does, the load fails.
 */
final class Inference {
  private Inference() {}

  /** What the pieces of a column say together. The line of {@code doubt} is the file's. */
  private record Summary(
      Reading reading,
      boolean hasValue,
      boolean hasMarker,
      boolean proved,
      Piece.@Nullable Doubt doubt) {}

  /** Changes the readings of a settled scan where needed, after which it must settle again. */
  static void decide(Scan scan, List<String> names) {
    char separator = scan.layout().format().separator();
    List<Summary> columns = new ArrayList<>();
    Set<Reading> proved = new HashSet<>();
    for (int c = 0; c < names.size(); c++) {
      Summary column = summarize(scan, c);
      columns.add(column);
      if (column.proved) {
        proved.add(column.reading);
      }
    }
    // Beside decimal points, and outside the semicolon files of decimal-comma locales, 1,2 is a
    // list.
    boolean commasAreLists = separator != ';' && proved.contains(Reading.DECIMAL_POINT);
    if (commasAreLists) {
      proved.remove(Reading.DECIMAL_COMMA);
    }
    for (int c = 0; c < names.size(); c++) {
      Summary column = columns.get(c);
      Reading reading = column.reading;
      if (scan.columns().get(c).declared() == null
          && ((column.hasMarker && !column.hasValue)
              || (reading == Reading.DECIMAL_COMMA && commasAreLists))) {
        reading = Reading.TEXT;
      } else if (!column.proved
          && column.doubt != null
          && scan.layout().options().allows(reading.rival())) {
        reading = resolve(reading, column.doubt, proved, separator, names.get(c));
      }
      scan.columns().get(c).choose(reading);
    }
  }

  private static Reading resolve(
      Reading reading, Piece.Doubt doubt, Set<Reading> proved, char separator, String name) {
    boolean supported = proved.contains(reading);
    boolean opposed = proved.contains(reading.rival());
    boolean plainDecimal = reading.isNumber() && doubt.value().contains(".") && separator != ';';
    boolean usual = plainDecimal || (reading.isNumber() && separator == ',');
    if (!opposed && (supported || usual)) {
      return reading;
    }
    if (opposed && !supported && !plainDecimal) {
      return reading.rival();
    }
    throw new BadLine(
        doubt.line(),
        "'%s' in column '%s' is ambiguous: %s"
            .formatted(
                doubt.value(),
                Strays.printable(name),
                reading.isNumber()
                    ? "its mark may be decimal or group thousands. Write it without grouping, or "
                        + CsvFormat.use("decimal_mark => '.' or ','")
                    : "the day or the month may come first. Write dates as YYYY-MM-DD, or "
                        + CsvFormat.use("date_order => 'DMY' or 'MDY'")));
  }

  private static Summary summarize(Scan scan, int column) {
    boolean hasValue = false;
    boolean hasMarker = false;
    boolean proved = false;
    Piece.Doubt doubt = null;
    for (int index = 0; index < scan.chunks().size(); index++) {
      Piece piece = scan.chunks().get(index).piece(column);
      hasValue |= piece.hasValue();
      hasMarker |= piece.hasMarker();
      proved |= piece.proved();
      Piece.Doubt own = piece.doubt();
      if (doubt == null && own != null) {
        doubt = new Piece.Doubt(scan.linesBefore(index) + own.line(), own.value());
      }
    }
    return new Summary(scan.columns().get(column).best(), hasValue, hasMarker, proved, doubt);
  }
}
