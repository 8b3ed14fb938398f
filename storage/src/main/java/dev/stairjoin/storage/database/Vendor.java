package dev.stairjoin.storage.database;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.storage.Field;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** How to read a database by plain JDBC. Subclasses hold what one product needs done otherwise. */
class Vendor {

  /** The rows of a query, a batch at a time. */
  interface Batches extends AutoCloseable {
    /** Returns a result from which to read the next {@code rows} rows. Fewer mean the end. */
    ResultSet next(int rows) throws SQLException;

    @Override
    void close() throws SQLException;
  }

  static Vendor of(String scheme) {
    return switch (scheme) {
      case "jdbc:postgresql:" -> new Postgres();
      case "jdbc:sqlite:" -> new Sqlite();
      default -> new Vendor();
    };
  }

  /** The all-in-one jar does not list its drivers as services, which would slow every start. */
  static void loadBundled(String driverClass, String product) {
    try {
      Class.forName(driverClass);
    } catch (ClassNotFoundException e) {
      throw new StairjoinException(product + "'s JDBC driver is not on the class path", e);
    }
  }

  /** Checks a URL and adds properties, before the first connection. */
  void prepare(String url, Properties properties) {}

  /** Sets up a new connection, so that each transaction reads one snapshot and writes nothing. */
  void configure(Connection connection) throws SQLException {
    DatabaseMetaData about = connection.getMetaData();
    connection.setReadOnly(true);
    // H2's REPEATABLE READ takes a snapshot of each table only when it is first read.
    if (!about.getDatabaseProductName().equals("H2")
        && about.supportsTransactionIsolationLevel(Connection.TRANSACTION_REPEATABLE_READ)) {
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    } else if (about.supportsTransactionIsolationLevel(Connection.TRANSACTION_SERIALIZABLE)) {
      connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    }
  }

  RemoteColumn column(ResultSetMetaData fields, int field) throws SQLException {
    String name = fields.getColumnLabel(field);
    int precision = fields.getPrecision(field);
    int scale = fields.getScale(field);
    ValueType type =
        switch (fields.getColumnType(field)) {
          case Types.BOOLEAN -> ValueType.BOOLEAN;
          case Types.TINYINT, Types.SMALLINT -> ValueType.INTEGER;
          case Types.INTEGER -> fields.isSigned(field) ? ValueType.INTEGER : ValueType.BIGINT;
          case Types.BIGINT -> ValueType.BIGINT;
          case Types.REAL -> ValueType.REAL;
          case Types.FLOAT, Types.DOUBLE -> ValueType.DOUBLE;
          case Types.DECIMAL, Types.NUMERIC ->
              precision > 0
                      && precision <= Field.MAX_DECIMAL_DIGITS
                      && scale >= 0
                      && scale <= precision
                      && !fields.getColumnTypeName(field).equals("DECFLOAT")
                  ? ValueType.DECIMAL
                  : ValueType.WIDE_DECIMAL;
          case Types.DATE -> ValueType.DATE;
          case Types.TIME -> ValueType.TIME;
          case Types.TIMESTAMP -> ValueType.TIMESTAMP;
          case Types.TIMESTAMP_WITH_TIMEZONE -> ValueType.INSTANT;
          case Types.VARCHAR, Types.NVARCHAR -> ValueType.TEXT;
          default -> ValueType.OTHER;
        };
    return type == ValueType.DECIMAL
        ? new RemoteColumn(name, type, precision, scale)
        : new RemoteColumn(name, type);
  }

  /** Returns the columns that tell a table's rows apart, or none. */
  List<String> key(Connection connection, TableName table) throws SQLException {
    List<String> key = new ArrayList<>();
    try (ResultSet parts =
        connection
            .getMetaData()
            .getPrimaryKeys(connection.getCatalog(), table.schema(), table.name())) {
      while (parts.next()) {
        key.add(parts.getString("COLUMN_NAME"));
      }
    }
    return key;
  }

  /** Returns an estimate that costs nothing, or 0. */
  long rowCount(Connection connection, TableName table) throws SQLException {
    return 0;
  }

  /**
   * Opens a query.
   *
   * @param ranked whether only its first rows are likely to be read
   */
  Batches open(Snapshot snapshot, Sql query, boolean ranked) throws SQLException {
    PreparedStatement statement = snapshot.own(query.prepare(snapshot.connection()));
    return new Batches() {
      private @Nullable ResultSet result;

      @Override
      public ResultSet next(int rows) throws SQLException {
        snapshot.watch(statement);
        if (result == null) {
          statement.setFetchSize(rows);
          result = statement.executeQuery();
        }
        result.setFetchSize(rows);
        return result;
      }

      @Override
      public void close() throws SQLException {
        snapshot.disown(statement);
      }
    };
  }
}
