package dev.stairjoin.storage.database;

import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Properties;

/** SQLite, where a declared type is only a hint. Its transactions are always serializable. */
final class Sqlite extends Vendor {
  /** Opens the file read-only, so that a mistyped path is an error and not a new database. */
  @Override
  void prepare(String url, Properties properties) {
    loadBundled("org.sqlite.JDBC", "SQLite");
    properties.setProperty("open_mode", "1");
  }

  @Override
  void configure(Connection connection) {}

  /** Follows SQLite's rules of type affinity. */
  @Override
  RemoteColumn column(ResultSetMetaData fields, int field) throws SQLException {
    String declared = fields.getColumnTypeName(field).toUpperCase(Locale.ROOT);
    ValueType type = ValueType.OTHER;
    if (declared.contains("INT")) {
      type = ValueType.BIGINT;
    } else if (declared.matches(".*(CHAR|CLOB|TEXT).*")) {
      type = ValueType.TEXT;
    } else if (declared.matches(".*(REAL|FLOA|DOUB).*")) {
      type = ValueType.DOUBLE;
    } else if (declared.matches("DECIMAL.*|NUMERIC.*")) {
      type = ValueType.WIDE_DECIMAL;
    }
    return new RemoteColumn(fields.getColumnLabel(field), type);
  }
}
