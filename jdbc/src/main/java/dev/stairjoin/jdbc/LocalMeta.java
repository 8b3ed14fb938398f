package dev.stairjoin.jdbc;

import java.util.List;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.remote.TypedValue;

/** Closes off the half of Avatica's interface that serves remote statements. Ours run in place. */
abstract class LocalMeta extends MetaImpl {
  LocalMeta(AvaticaConnection connection) {
    super(connection);
  }

  @Override
  public synchronized StatementHandle createStatement(ConnectionHandle handle) {
    return super.createStatement(handle);
  }

  @Override
  public void closeStatement(StatementHandle handle) {}

  @Override
  public void commit(ConnectionHandle handle) {}

  @Override
  public void rollback(ConnectionHandle handle) {
    throw new UnsupportedOperationException();
  }

  @Override
  public StatementHandle prepare(ConnectionHandle handle, String sql, long maxRows) {
    throw new UnsupportedOperationException();
  }

  @Deprecated
  @Override
  public ExecuteResult prepareAndExecute(
      StatementHandle handle, String sql, long maxRows, PrepareCallback callback) {
    throw new UnsupportedOperationException();
  }

  @Override
  public ExecuteResult prepareAndExecute(
      StatementHandle handle, String sql, long maxRows, int firstRows, PrepareCallback callback) {
    throw new UnsupportedOperationException();
  }

  @Override
  public ExecuteBatchResult prepareAndExecuteBatch(StatementHandle handle, List<String> sql) {
    throw new UnsupportedOperationException();
  }

  @Override
  public ExecuteBatchResult executeBatch(StatementHandle handle, List<List<TypedValue>> values) {
    throw new UnsupportedOperationException();
  }

  @Deprecated
  @Override
  public ExecuteResult execute(StatementHandle handle, List<TypedValue> values, long maxRows) {
    throw new UnsupportedOperationException();
  }

  @Override
  public ExecuteResult execute(StatementHandle handle, List<TypedValue> values, int firstRows) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Frame fetch(StatementHandle handle, long offset, int maxRows) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean syncResults(StatementHandle handle, QueryState state, long offset) {
    throw new UnsupportedOperationException();
  }
}
