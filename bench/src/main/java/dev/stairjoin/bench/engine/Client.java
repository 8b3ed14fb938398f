package dev.stairjoin.bench.engine;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs one query again and again, through the same JDBC calls on every engine. */
public final class Client implements AutoCloseable {
  private final Query query;
  private final Statement statement;

  public Client(Connection connection, Query query, int timeoutSeconds) throws SQLException {
    this.query = query;
    statement =
        query.prepared() ? connection.prepareStatement(query.sql()) : connection.createStatement();
    statement.setQueryTimeout(timeoutSeconds);
  }

  public Answer run(int run) throws SQLException {
    try (ResultSet result = execute(run)) {
      return Answer.read(result, query.order(), query.mostRows());
    }
  }

  private ResultSet execute(int run) throws SQLException {
    if (query.prepared()) {
      PreparedStatement prepared = (PreparedStatement) statement;
      prepared.setObject(1, query.literal().apply(run));
      return prepared.executeQuery();
    }
    return statement.executeQuery(query.text(run));
  }

  @Override
  public void close() throws SQLException {
    statement.close();
  }
}
