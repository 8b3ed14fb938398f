package dev.stairjoin.match.store;

import com.google.common.base.Splitter;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.match.Bundled;
import java.util.List;

/** The scripts that take a store from each format to the next. Format 0 is an empty database. */
final class Migrations {
  static final int LATEST = 1;

  private Migrations() {}

  /** Returns a database's format, and refuses one that this release cannot use. */
  static int format(Transaction transaction, Location location) {
    List<String> tables = transaction.texts(location.tablesQuery());
    if (tables.isEmpty()) {
      return 0;
    }
    if (!tables.contains("stairjoin_store")) {
      throw new StairjoinException(
          location + " is a database, but not a store of stairjoin match. ATTACH can query it");
    }
    long format = transaction.number("SELECT MAX(format) FROM stairjoin_store");
    if (format > LATEST) {
      throw new StairjoinException(
          "The store %s has format %d, and this release knows only up to %d. Use a newer Stairjoin"
              .formatted(location, format, LATEST));
    }
    return (int) format;
  }

  static void apply(Transaction transaction, int from) {
    for (int format = from + 1; format <= LATEST; format++) {
      String script = Bundled.text(Migrations.class, "format-" + format + ".sql");
      Splitter.on(';')
          .trimResults()
          .omitEmptyStrings()
          .split(script.replaceAll("--.*", ""))
          .forEach(transaction::execute);
      transaction.update("UPDATE stairjoin_store SET format = ?", format);
    }
  }
}
