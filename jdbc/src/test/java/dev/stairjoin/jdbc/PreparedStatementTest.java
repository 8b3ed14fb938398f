package dev.stairjoin.jdbc;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PreparedStatementTest {
  private Database db;

  @AfterEach
  void close() throws SQLException {
    db.close();
  }

  @BeforeEach
  void open() throws SQLException {
    db = new Database("");
    db.run(
        "CREATE TABLE t (id INTEGER NOT NULL, code VARCHAR(2), conf DOUBLE)",
        "INSERT INTO t VALUES (1, 'ab', 0.5), (2, 'cd', 0.25), (3, 'ef', 0.75)");
  }

  @Test
  void bindsClausesFromAnyKindOfNumber() throws SQLException {
    PreparedStatement query = prepare("SELECT id FROM t CONFIDENCE THRESHOLD ? TOP-K ?");
    query.setBigDecimal(1, new BigDecimal("0.3"));
    query.setLong(2, 5);
    assertThat(Database.text(query.executeQuery()), is("3; 1"));
    query.setDouble(2, 1.5);
    assertThat(failure(query), containsString("whole number"));
    query.setObject(2, null);
    assertThat(failure(query), containsString("NULL"));
    query.setObject(2, 1);
    assertThat(Database.text(query.executeQuery()), is("3"));
  }

  @Test
  void neverRoundsOrCutsAParameter() throws SQLException {
    PreparedStatement byId = prepare("SELECT id FROM t WHERE id >= ?");
    byId.setDouble(1, 1.5);
    assertThat(failure(byId), startsWith("Parameter 1: 1.5 is not a whole INTEGER"));
    PreparedStatement byCode = prepare("SELECT id FROM t WHERE code = ?");
    byCode.setString(1, "abc");
    assertThat(Database.text(byCode.executeQuery()), is(""));
  }

  @Test
  void needsEveryParameter() throws SQLException {
    PreparedStatement query = prepare("SELECT id FROM t WHERE code = ?");
    assertThat(failure(query), startsWith("Parameter 1 has no value"));
    query.setString(1, "ab");
    query.setCharacterStream(1, new StringReader("cd"));
    assertThat(failure(query), startsWith("Parameter 1 has no value"));
  }

  @Test
  void definesOnlyWhenExecuted() throws SQLException {
    PreparedStatement create = prepare("CREATE TABLE u AS SELECT id FROM t WHERE id > ?");
    assertThat(db.error("SELECT * FROM u"), containsString("not found"));
    create.setInt(1, 1);
    assertThat(create.executeUpdate(), is(2));
    assertThat(db.rows("SELECT * FROM u"), is("2; 3"));
  }

  @Test
  void followsDefinitionsAndSettings() throws SQLException {
    PreparedStatement query = prepare("SELECT * FROM t");
    PreparedStatement insert = prepare("INSERT INTO t (id) VALUES (7)");
    PreparedStatement explain = prepare("EXPLAIN SELECT * FROM t a JOIN t b USING (id) TOP-K 1");
    String ranked = Database.text(explain.executeQuery());
    db.run("SET rewrite = false");
    assertThat(Database.text(explain.executeQuery()), is(not(ranked)));
    ResultSet open = query.executeQuery();
    db.run("DROP TABLE t");
    assertThat(Database.text(open, "id"), is("1; 2; 3"));
    assertThat(failure(query), containsString("not found"));
    db.run("CREATE TABLE t (id VARCHAR)");
    insert.execute();
    assertThat(Database.text(query.executeQuery()), is("7"));
    assertThat(query.getMetaData().getColumnCount(), is(1));
  }

  @Test
  void runsABatchUpToItsFirstFailure() throws SQLException {
    PreparedStatement insert = prepare("INSERT INTO t VALUES (?, UPPER(CAST(? AS VARCHAR)), ?)");
    for (Integer id : new Integer[] {4, 5, null, 6}) {
      insert.setObject(1, id);
      insert.setString(2, "x");
      insert.setFloat(3, 0.5f);
      insert.addBatch();
    }
    BatchUpdateException e = assertThrows(BatchUpdateException.class, insert::executeBatch);
    assertThat(e.getUpdateCounts(), is(new int[] {1, 1}));
    assertThat(db.rows("SELECT * FROM t WHERE id > 3"), is("4,X,0.5; 5,X,0.5"));
    assertThat(insert.executeBatch().length, is(0));
  }

  @Test
  void keepsDatesAndTimes() throws SQLException {
    db.run("CREATE TABLE d (a DATE, b DATE, c TIMESTAMP)");
    PreparedStatement insert = prepare("INSERT INTO d VALUES (?, ?, ?)");
    Timestamp time = Timestamp.valueOf("1969-07-20 20:17:40.123");
    insert.setDate(1, Date.valueOf("2021-03-04"));
    insert.setObject(2, LocalDate.of(1900, 1, 2));
    insert.setTimestamp(3, time);
    insert.execute();
    ResultSet row = prepare("SELECT * FROM d").executeQuery();
    row.next();
    assertThat(row.getObject("a", LocalDate.class), is(LocalDate.of(2021, 3, 4)));
    assertThat(row.getObject("b"), is(Date.valueOf("1900-01-02")));
    assertThat(row.getTimestamp("c"), is(time));
  }

  private PreparedStatement prepare(String sql) throws SQLException {
    return db.connection.prepareStatement(sql);
  }

  private static String failure(PreparedStatement query) {
    return assertThrows(SQLException.class, query::executeQuery).getMessage();
  }
}
