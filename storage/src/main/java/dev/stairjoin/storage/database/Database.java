package dev.stairjoin.storage.database;

import dev.stairjoin.core.StairjoinException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** An attached database: its catalog, and the connections on which statements read it. */
public final class Database implements AutoCloseable {
  private static final int MOST_IDLE = 2;
  private static final int PING_SECONDS = 2;
  private static final String[] TABLE_TYPES = {
    "TABLE", "BASE TABLE", "PARTITIONED TABLE", "FOREIGN TABLE", "VIEW", "MATERIALIZED VIEW"
  };

  private final String name;
  private final Login login;
  private final Deque<Connection> idle = new ArrayDeque<>();
  private boolean closed;
  private String quote = "\"";
  private @Nullable String defaultSchema;

  private Database(String name, Login login) {
    this.name = name;
    this.login = login;
  }

  /** Connects at once, so that a wrong login fails here. */
  public static Database attach(String name, Login login) {
    Database database = new Database(name, login);
    try (Snapshot snapshot = new Snapshot(database, new AtomicBoolean())) {
      snapshot.run(
          () -> {
            database.quote = snapshot.connection().getMetaData().getIdentifierQuoteString().strip();
            database.defaultSchema = snapshot.connection().getSchema();
          });
    }
    return database;
  }

  public String name() {
    return name;
  }

  /** The schema of a table that is named without one. */
  public @Nullable String defaultSchema() {
    return defaultSchema;
  }

  public List<TableName> tables(AtomicBoolean canceled) {
    List<TableName> tables = new ArrayList<>();
    try (Snapshot snapshot = new Snapshot(this, canceled)) {
      snapshot.run(
          () -> {
            Connection connection = snapshot.connection();
            try (ResultSet rows =
                connection
                    .getMetaData()
                    .getTables(connection.getCatalog(), null, "%", TABLE_TYPES)) {
              while (rows.next()) {
                String schema = rows.getString("TABLE_SCHEM");
                if (!"information_schema".equalsIgnoreCase(schema)) {
                  boolean isView = rows.getString("TABLE_TYPE").equals("VIEW");
                  tables.add(new TableName(schema, rows.getString("TABLE_NAME"), isView));
                }
              }
            }
          });
    }
    return tables;
  }

  public RemoteTable describe(TableName table, AtomicBoolean canceled) {
    try (Snapshot snapshot = new Snapshot(this, canceled)) {
      return snapshot.call(
          () ->
              new RemoteTable(
                  this,
                  table,
                  columns(snapshot, table, 0),
                  vendor().key(snapshot.connection(), table),
                  vendor().rowCount(snapshot.connection(), table)));
    }
  }

  /** Returns whether a table is surely as it was described. It does not wait long for a lock. */
  public boolean isUnchanged(RemoteTable table) {
    try (Snapshot snapshot = new Snapshot(this, new AtomicBoolean())) {
      return snapshot.call(
          () ->
              columns(snapshot, table.name(), 1).equals(table.columns())
                  && vendor().key(snapshot.connection(), table.name()).equals(table.key()));
    } catch (StairjoinException e) {
      return false; // Describing it anew reports the cause, if that lasts.
    }
  }

  private List<RemoteColumn> columns(Snapshot snapshot, TableName table, int timeoutSeconds)
      throws SQLException {
    try (Statement statement = snapshot.watch(snapshot.connection().createStatement())) {
      statement.setQueryTimeout(timeoutSeconds);
      ResultSetMetaData fields =
          statement.executeQuery("SELECT * FROM " + quote(table) + " WHERE 1 = 0").getMetaData();
      List<RemoteColumn> columns = new ArrayList<>();
      for (int field = 1; field <= fields.getColumnCount(); field++) {
        columns.add(vendor().column(fields, field));
      }
      statement.setQueryTimeout(0); // H2 keeps it for the whole connection.
      return columns;
    }
  }

  /** Closes the idle connections. Those of open results are closed when the results end. */
  @Override
  public synchronized void close() {
    closed = true;
    idle.forEach(Database::discard);
    idle.clear();
  }

  Vendor vendor() {
    return login.vendor();
  }

  String quote(String identifier) {
    return quote + identifier.replace(quote, quote + quote) + quote;
  }

  String quote(TableName table) {
    return (table.schema() == null ? "" : quote(table.schema()) + ".") + quote(table.name());
  }

  /** The driver's exception is left out of the chain, since its message may hold the password. */
  StairjoinException error(String what, Exception failure) {
    return new StairjoinException(what + " database '" + name + "': " + login.describe(failure));
  }

  /** Returns a live connection with no transaction open. */
  Connection borrow() {
    Connection connection = null;
    try {
      while ((connection = takeIdle()) != null) {
        if (connection.isValid(PING_SECONDS)) {
          return connection;
        }
        discard(connection);
      }
      connection = login.connect();
      vendor().configure(connection);
      connection.setAutoCommit(false);
      return connection;
    } catch (SQLException | RuntimeException e) {
      if (connection != null) {
        discard(connection);
      }
      throw error("Cannot connect to", e);
    }
  }

  private synchronized @Nullable Connection takeIdle() {
    return idle.pollFirst();
  }

  /** Takes back a connection whose transaction has ended. */
  synchronized void release(Connection connection) {
    if (closed || idle.size() == MOST_IDLE) {
      discard(connection);
    } else {
      idle.addFirst(connection);
    }
  }

  static void discard(Connection connection) {
    try {
      connection.close();
    } catch (SQLException e) {
      // It is of no more use either way, and it wrote nothing.
    }
  }
}
