package dev.stairjoin.jdbc;

import dev.stairjoin.jdbc.session.Session;
import dev.stairjoin.rules.physical.Analysis;
import dev.stairjoin.storage.Progress;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.InternalProperty;
import org.apache.calcite.avatica.util.Casing;

/** A connection. Unwrap to this class to follow the loading of files. */
public final class StairjoinConnection extends AvaticaConnection {
  private final Session session;

  StairjoinConnection(Driver driver, AvaticaFactory factory, String url, Session session) {
    super(driver, factory, url, new Properties());
    this.session = session;
    properties.put(InternalProperty.CASE_SENSITIVE, false);
    properties.put(InternalProperty.UNQUOTED_CASING, Casing.UNCHANGED);
  }

  /** Sets who hears of loads. Files that load together report from several threads. */
  public void setProgress(Progress progress) {
    session.setProgress(progress);
  }

  /** Sets where the ranked joins of later queries record their work. */
  public void setAnalysis(Analysis analysis) {
    session.setAnalysis(analysis);
  }

  Session session() {
    return session;
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    checkOpen();
    return Errors.guard(
        () ->
            new StairjoinPreparedStatement(
                this, sql, session.prepare(sql, new AtomicBoolean()), holdability));
  }

  @Override
  public TimeZone getTimeZone() {
    return TimeZone.getDefault();
  }

  @Override
  public String nativeSQL(String sql) {
    return sql;
  }

  @Override
  public void rollback() throws SQLException {
    throw new SQLFeatureNotSupportedException(
        "There is nothing to roll back: each statement takes effect at once");
  }

  @Override
  public void close() throws SQLException {
    super.close();
    for (AvaticaStatement statement : statementMap.values()) {
      statement.close();
    }
    session.close();
  }
}
