package dev.stairjoin.match.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** SQL within one transaction of a {@link Store}. An enum is stored as its name in lower case. */
public final class Transaction {
  private static final int BATCH_ROWS = 4096;

  /** Reads the current row of a result. */
  public interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Takes the current row of a result. */
  public interface Visitor {
    void visit(ResultSet row) throws SQLException;
  }

  private final Connection connection;
  private final Location location;
  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private final Set<PreparedStatement> queued = new LinkedHashSet<>();
  private final Map<String, Integer> lastNumbers = new HashMap<>();
  private int queuedRows;
  private boolean changed;

  Transaction(Connection connection, Location location) {
    this.connection = connection;
    this.location = location;
  }

  /** Returns how an enum's constant is spelled in the store and to users. */
  public static String spelling(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  public static <E extends Enum<E>> E constant(Class<E> type, String spelling) {
    return Enum.valueOf(type, spelling.toUpperCase(Locale.ROOT));
  }

  /** Runs a statement now, and returns how many rows it changed. */
  public int update(String sql, @Nullable Object... values) {
    try {
      flush();
      int rows = bind(sql, values).executeUpdate();
      changed |= rows > 0;
      return rows;
    } catch (SQLException e) {
      throw location.error(e);
    }
  }

  /**
   * Adds a row to a statement's batch. Batches run before the next query, update or commit, in the
   * order of their first rows.
   */
  public void queue(String sql, @Nullable Object... values) {
    try {
      PreparedStatement statement = bind(sql, values);
      statement.addBatch();
      queued.add(statement);
      changed = true;
      if (++queuedRows == BATCH_ROWS) {
        flush();
      }
    } catch (SQLException e) {
      throw location.error(e);
    }
  }

  public void each(String sql, Visitor visitor, @Nullable Object... values) {
    try {
      flush();
      PreparedStatement statement = bind(sql, values);
      statement.setFetchSize(BATCH_ROWS);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          visitor.visit(rows);
        }
      }
    } catch (SQLException e) {
      throw location.error(e);
    }
  }

  public <T> List<T> list(String sql, Reader<T> reader, @Nullable Object... values) {
    List<T> list = new ArrayList<>();
    each(sql, row -> list.add(reader.read(row)), values);
    return list;
  }

  /** Returns the first column of a query. */
  public List<String> texts(String sql, @Nullable Object... values) {
    return list(sql, row -> row.getString(1), values);
  }

  /** Returns the one value of a query, or 0 for NULL. */
  public long number(String sql, @Nullable Object... values) {
    return list(sql, row -> row.getLong(1), values).get(0);
  }

  /** Returns an unused value of a key. With one writer at a time, that needs no sequence. */
  public int nextNumber(String table, String key) {
    lastNumbers.computeIfAbsent(
        table, unused -> (int) number("SELECT MAX(%s) FROM %s".formatted(key, table)));
    return lastNumbers.merge(table, 1, Integer::sum);
  }

  /** Returns a number that grows with each change of the store. */
  public long revision() {
    return number("SELECT revision FROM stairjoin_store");
  }

  void execute(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw location.error(e);
    }
  }

  void commit() throws SQLException {
    if (changed) {
      update("UPDATE stairjoin_store SET revision = revision + 1");
    }
    for (PreparedStatement statement : statements.values()) {
      statement.close();
    }
    connection.commit();
  }

  private PreparedStatement bind(String sql, @Nullable Object[] values) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i] instanceof Enum<?> e ? spelling(e) : values[i]);
    }
    return statement;
  }

  private void flush() throws SQLException {
    for (PreparedStatement statement : queued) {
      statement.executeBatch();
    }
    queued.clear();
    queuedRows = 0;
  }
}
