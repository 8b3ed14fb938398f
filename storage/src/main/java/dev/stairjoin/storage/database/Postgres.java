package dev.stairjoin.storage.database;

import dev.stairjoin.core.StairjoinException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;

/** PostgreSQL. */
final class Postgres extends Vendor {
  /** The driver would log any other URL, password and all. */
  private static final Pattern URL =
      Pattern.compile(
          "jdbc:postgresql:(//((\\[[^]@?]*]|[^:/@?,]*+)(:\\d+)?,?)*+/|/)?[^/?]*(\\?.*)?");

  @Override
  void prepare(String url, Properties properties) {
    if (!URL.matcher(url).matches()) {
      throw new StairjoinException(
          "Write ATTACH 'jdbc:postgresql://host:port/database' AS name USER 'user' PASSWORD 'password'");
    }
    loadBundled("org.postgresql.Driver", "PostgreSQL");
    properties.setProperty("ApplicationName", "stairjoin");
    // A statement that the server keeps would fail once its table is altered.
    properties.setProperty("prepareThreshold", "0");
  }

  /** The driver gives several types the JDBC type of another. */
  @Override
  RemoteColumn column(ResultSetMetaData fields, int field) throws SQLException {
    String name = fields.getColumnLabel(field);
    return switch (fields.getColumnTypeName(field)) {
      case "bool" -> new RemoteColumn(name, ValueType.BOOLEAN);
      case "timestamptz" -> new RemoteColumn(name, ValueType.INSTANT);
      case "text", "varchar" -> new RemoteColumn(name, ValueType.TEXT);
      case "money", "timetz", "oid" -> new RemoteColumn(name, ValueType.OTHER);
      default ->
          fields.getColumnType(field) == Types.VARCHAR
              ? new RemoteColumn(name, ValueType.OTHER)
              : super.column(fields, field);
    };
  }

  /**
   * A row's place holds for as long as a snapshot does. Unlike a primary key, it is also unique
   * among the tables that inherit from this one.
   */
  @Override
  List<String> key(Connection connection, TableName table) throws SQLException {
    return lookUp(connection, table, "CAST(c.relkind IN ('r', 'p', 'm') AS int)") == 1
        ? List.of("tableoid", "ctid")
        : List.of();
  }

  @Override
  long rowCount(Connection connection, TableName table) throws SQLException {
    return Math.max(0, lookUp(connection, table, "CAST(c.reltuples AS bigint)"));
  }

  private static long lookUp(Connection connection, TableName table, String item)
      throws SQLException {
    Sql query =
        Sql.of(
            "SELECT %s FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace WHERE n.nspname = ? AND c.relname = ?"
                .formatted(item),
            String.valueOf(table.schema()),
            table.name());
    try (PreparedStatement statement = query.prepare(connection);
        ResultSet row = statement.executeQuery()) {
      return row.next() ? row.getLong(1) : 0;
    }
  }

  /**
   * Declares a cursor. With the driver's fetch size alone, the server would plan for the last row,
   * and so sort where it could walk an index; and a fetch could not be cancelled.
   */
  @Override
  Batches open(Snapshot snapshot, Sql query, boolean ranked) throws SQLException {
    String cursor = "stairjoin_" + snapshot.nextCursorNumber();
    Statement commands = snapshot.own(snapshot.connection().createStatement());
    snapshot
        .watch(commands)
        .execute("SET LOCAL cursor_tuple_fraction = " + (ranked ? "0.01" : "1"));
    Sql declaration = query.between("DECLARE " + cursor + " NO SCROLL CURSOR FOR ", "");
    try (PreparedStatement declare = snapshot.watch(declaration.prepare(snapshot.connection()))) {
      declare.execute();
    }
    return new Batches() {
      @Override
      public ResultSet next(int rows) throws SQLException {
        return snapshot.watch(commands).executeQuery("FETCH " + rows + " FROM " + cursor);
      }

      @Override
      public void close() throws SQLException {
        snapshot.watch(commands).execute("CLOSE " + cursor);
        snapshot.disown(commands);
      }
    };
  }
}
