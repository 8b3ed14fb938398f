package dev.stairjoin.sqllogictest;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.apache.calcite.adapter.clone.CloneSchema;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.schema.SchemaPlus;

/**
 * Stairjoin and stock Calcite, with the same tables. Stock Calcite has no DDL, so an in-memory
 * HSQLDB runs the statements for it, and it queries its own copies of the resulting tables.
 */
final class Engines implements AutoCloseable {
  private static final Pattern INDEX = Pattern.compile("(?is)\\s*(CREATE|DROP)( UNIQUE)? INDEX.*");
  private static final Pattern SUPPORTED =
      Pattern.compile("(?is)\\s*(INSERT INTO|(CREATE|DROP) (TABLE|VIEW)).*");

  private final DataSource loader =
      JdbcSchema.dataSource("jdbc:hsqldb:mem:" + UUID.randomUUID(), null, "SA", "");
  private final Connection hsqldb;
  private final Connection stairjoin = DriverManager.getConnection("jdbc:stairjoin:");
  private Connection stock;

  Engines() throws SQLException {
    hsqldb = loader.getConnection();
  }

  /** Runs a statement on both. Returns false for one that neither has, such as DELETE. */
  boolean execute(String statement) throws SQLException {
    if (INDEX.matcher(statement).matches()) {
      return true;
    }
    String sql =
        statement.replaceAll(" PRIMARY KEY| UNIQUE", "").replaceAll("\\bTEXT\\b", "VARCHAR(100)");
    if (!SUPPORTED.matcher(sql).matches() || !loads(sql)) {
      return false;
    }
    try (Statement ours = stairjoin.createStatement()) {
      ours.execute(sql);
    }
    closeStock();
    return true;
  }

  Connection stairjoin() {
    return stairjoin;
  }

  Connection stock() throws SQLException {
    if (stock == null) {
      stock = DriverManager.getConnection("jdbc:calcite:");
      SchemaPlus root = stock.unwrap(CalciteConnection.class).getRootSchema();
      SchemaPlus source =
          root.add("SOURCE", JdbcSchema.create(root, "SOURCE", loader, null, "PUBLIC"));
      root.add("SLT", new CloneSchema(source));
      stock.setSchema("SLT");
    }
    return stock;
  }

  @Override
  public void close() throws SQLException {
    closeStock();
    stairjoin.close();
    loads("SHUTDOWN");
  }

  private boolean loads(String sql) {
    try (Statement statement = hsqldb.createStatement()) {
      statement.execute(sql);
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  private void closeStock() throws SQLException {
    if (stock != null) {
      stock.close();
      stock = null;
    }
  }
}
