package dev.stairjoin.jdbc;

import dev.stairjoin.jdbc.Execution.Expect;
import dev.stairjoin.jdbc.Execution.Outcome;
import dev.stairjoin.jdbc.session.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** Runs ad-hoc SQL. */
final class StairjoinStatement extends AvaticaStatement {
  private final Session session;
  private final List<String> batch = new ArrayList<>();

  StairjoinStatement(
      StairjoinConnection connection, Meta.@Nullable StatementHandle handle, int holdability) {
    super(connection, handle, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY, holdability);
    session = connection.session();
    updateCount = -1;
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return run(sql, Expect.EITHER).rows() != null;
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    run(sql, Expect.ROWS);
    return openResultSet;
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return run(sql, Expect.COUNT).count();
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    checkOpen();
    batch.add(sql);
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    batch.clear();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    checkOpen();
    return Batches.run(batch, this::executeLargeUpdate);
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    return session.warnings(cancelFlag).first();
  }

  @Override
  public void clearWarnings() {
    session.warnings(cancelFlag).clear();
  }

  @Override
  public synchronized void close() throws SQLException {
    cancelFlag.set(true);
    super.close();
  }

  private Outcome run(String sql, Expect expect) throws SQLException {
    getMoreResults();
    openResultSet = null;
    Outcome outcome =
        Execution.run(this, cancelFlag, () -> session.adHoc(sql, cancelFlag), List.of(), expect);
    openResultSet = outcome.rows();
    updateCount = outcome.count();
    return outcome;
  }
}
