package dev.stairjoin.cli.output;

import dev.stairjoin.storage.write.CsvRecords;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result as the printers see it: each value is a number, a boolean, a string or null. */
final class Rows {
  private final ResultSet result;
  private final List<String> names = new ArrayList<>();
  private final int[] types;
  private long count;

  Rows(ResultSet result) throws SQLException {
    this.result = result;
    ResultSetMetaData columns = result.getMetaData();
    types = new int[columns.getColumnCount()];
    for (int i = 0; i < types.length; i++) {
      names.add(columns.getColumnLabel(i + 1));
      types[i] = columns.getColumnType(i + 1);
    }
  }

  /** Returns a value's text, with every digit that it takes to read the value back. */
  static String text(Object value) {
    return CsvRecords.text(value);
  }

  List<String> names() {
    return names;
  }

  long count() {
    return count;
  }

  boolean next() throws SQLException {
    boolean found = result.next();
    count += found ? 1 : 0;
    return found;
  }

  boolean isNumeric(int column) {
    return switch (types[column]) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> true;
      case Types.DECIMAL, Types.REAL, Types.FLOAT, Types.DOUBLE -> true;
      default -> false;
    };
  }

  @Nullable Object get(int column) throws SQLException {
    return isNumeric(column) || types[column] == Types.BOOLEAN
        ? result.getObject(column + 1)
        : result.getString(column + 1);
  }
}
