package dev.stairjoin.jdbc;

import dev.stairjoin.jdbc.Execution.Expect;
import dev.stairjoin.jdbc.Execution.Outcome;
import dev.stairjoin.jdbc.dialect.Values;
import dev.stairjoin.jdbc.session.Command;
import dev.stairjoin.jdbc.session.Session;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.avatica.AvaticaPreparedStatement;
import org.apache.calcite.avatica.AvaticaResultSetMetaData;
import org.apache.calcite.avatica.AvaticaSite;
import org.apache.calcite.avatica.remote.TypedValue;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Runs one command many times, and compiles it again when its tables or settings have changed. */
final class StairjoinPreparedStatement extends AvaticaPreparedStatement {
  private final Session session;
  private final String sql;
  private Command command;

  StairjoinPreparedStatement(
      StairjoinConnection connection, String sql, Command command, int holdability)
      throws SQLException {
    super(
        connection,
        null,
        Signatures.of(command.rowType(), command.parameterTypes()),
        ResultSet.TYPE_FORWARD_ONLY,
        ResultSet.CONCUR_READ_ONLY,
        holdability);
    this.session = connection.session();
    this.sql = sql;
    this.command = command;
    updateCount = -1;
  }

  @Override
  public boolean execute() throws SQLException {
    return run(getParameterValues(), Expect.EITHER).rows() != null;
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    run(getParameterValues(), Expect.ROWS);
    return openResultSet;
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return run(getParameterValues(), Expect.COUNT).count();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    checkOpen();
    return Batches.run(parameterValueBatch, values -> run(values, Expect.COUNT).count());
  }

  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return command.rowType() == null
        ? null
        : new AvaticaResultSetMetaData(this, null, getSignature());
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
    command = Command.NONE;
  }

  /**
   * Unsets the parameter first. Avatica ignores a stream, which would leave the old value bound.
   */
  @Override
  protected AvaticaSite getSite(int parameter) throws SQLException {
    AvaticaSite site = super.getSite(parameter);
    slots[parameter - 1] = null;
    return site;
  }

  private Outcome run(List<TypedValue> values, Expect expect) throws SQLException {
    getMoreResults();
    openResultSet = null;
    Outcome outcome = Execution.run(this, cancelFlag, this::current, plain(values), expect);
    openResultSet = outcome.rows();
    updateCount = outcome.count();
    return outcome;
  }

  private Command current() {
    if (!command.isCurrent()) {
      command = session.prepare(sql, cancelFlag);
      setSignature(Signatures.of(command.rowType(), command.parameterTypes()));
    }
    return command;
  }

  private static List<@Nullable Object> plain(List<TypedValue> values) throws SQLException {
    List<@Nullable Object> plain = new ArrayList<>(values.size());
    for (TypedValue value : values) {
      if (value == null) {
        throw new SQLException(
            "Parameter " + (plain.size() + 1) + " has no value (a stream cannot be bound)",
            "07001");
      }
      plain.add(
          switch (value.type) {
            case JAVA_SQL_DATE -> Values.toPlain(value.value, SqlTypeName.DATE);
            case JAVA_SQL_TIME -> Values.toPlain(value.value, SqlTypeName.TIME);
            case JAVA_SQL_TIMESTAMP, JAVA_UTIL_DATE ->
                Values.toPlain(value.value, SqlTypeName.TIMESTAMP);
            default -> value.toLocal();
          });
    }
    return plain;
  }
}
