package dev.stairjoin.jdbc;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementsTest {
  private Database db;

  @AfterEach
  void close() throws SQLException {
    db.close();
  }

  @BeforeEach
  void open() throws SQLException {
    db = new Database("");
    db.run(
        "CREATE TABLE T (Id INTEGER NOT NULL, name VARCHAR(5), conf DOUBLE)",
        "INSERT INTO t VALUES (1, 'a', 0.5), (2, 'żółw', 0.25), (3, NULL, NULL)");
  }

  @Test
  void insertsLiteralsExpressionsAndQueries() throws SQLException {
    try (Statement statement = db.connection.createStatement()) {
      assertThat(
          statement.executeUpdate(
              "INSERT INTO t (conf, id) VALUES (-1e0, 2 + 2), (CAST('NaN' AS DOUBLE), 4.5)"),
          is(2));
      assertThat(statement.executeUpdate("INSERT INTO t SELECT id + 10, name, 1 FROM t"), is(5));
    }
    assertThat(
        db.rows("SELECT * FROM t WHERE id IN (4, 5, 12) ORDER BY id"),
        is("4,null,-1.0; 5,null,NaN; 12,żółw,1.0"));
  }

  @Test
  void storesEveryColumnType() throws SQLException {
    db.run(
        "CREATE TABLE a (b BOOLEAN, t TINYINT, s SMALLINT, l BIGINT, d DECIMAL(30, 2), r REAL,"
            + " c CHAR(4), x TEXT, y VARBINARY, dt DATE, tm TIME, ts TIMESTAMP)",
        "INSERT INTO a VALUES (TRUE, 1, 2, 9007199254740993, 1234567890123456789012.345, 0.1, 'ab',"
            + " '日本', x'0aff', DATE '2020-02-29', TIME '10:11:12', '2020-02-29 10:11:12.345')",
        "CREATE TABLE b AS SELECT * FROM a",
        "INSERT INTO b SELECT * FROM a");
    String row =
        "true,1,2,9007199254740993,1234567890123456789012.35,0.1,ab,日本,0aff,2020-02-29,10:11:12,2020-02-29 10:11:12.345";
    assertThat(db.rows("SELECT * FROM b"), is(row + "; " + row));
  }

  @Test
  void aFailedInsertAddsNothing() throws SQLException {
    assertThat(
        db.error("INSERT INTO t VALUES (4, 'b', 1), (NULL, 'c', 1)"),
        is("Cannot insert row 2 into T.Id: the column is NOT NULL"));
    assertThat(
        db.error("INSERT INTO t SELECT 6 / (3 - id), name, conf FROM t"), is("Division by zero"));
    db.run("INSERT INTO t (id) VALUES (9)");
    assertThat(db.rows("SELECT id, name FROM t"), is("1,a; 2,żółw; 3,null; 9,null"));
  }

  @Test
  void viewsCarryConfidenceAndFollowTheirTables() throws SQLException {
    db.run("CREATE VIEW v (n) AS SELECT name FROM t TOP-K 1");
    assertThat(db.rows("SELECT n, CONF() FROM v"), is("a,0.5"));
    db.run("INSERT INTO t VALUES (4, 'd', 0.75)");
    assertThat(db.rows("SELECT n, CONF() FROM v"), is("d,0.75"));
    assertThat(db.error("CREATE OR REPLACE VIEW v AS SELECT * FROM v"), containsString("itself"));
    db.run("DROP TABLE t");
    assertThat(db.error("SELECT * FROM v"), containsString("'t' not found"));
  }

  @Test
  void listsAndDescribes() throws SQLException {
    db.run(
        "CREATE VIEW v AS SELECT id FROM t",
        "CREATE TABLE IF NOT EXISTS t (x INT)",
        "DROP TABLE IF EXISTS u");
    assertThat(db.rows("SHOW TABLES"), is("T,table,null; v,view,null"));
    assertThat(db.rows("DESCRIBE t"), is("Id,INTEGER,NO; name,VARCHAR(5),YES; conf,DOUBLE,YES"));
  }

  @Test
  void explainsUnderTheCurrentSettings() throws SQLException {
    String query =
        "SELECT a.id FROM t a JOIN t b ON a.id = b.id ORDER BY a.conf * b.conf DESC LIMIT 2";
    assertThat(db.rows("EXPLAIN " + query), containsString("EnumerableTopKJoin"));
    assertThat(db.rows("EXPLAIN ANALYZE " + query), containsString("EnumerableTopKJoin"));
    db.run("SET rewrite = false");
    assertThat(db.rows("EXPLAIN PLAN FOR " + query), not(containsString("EnumerableTopKJoin")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '^',
      quoteCharacter = '~',
      textBlock =
          """
      SELECT ID FROM t ORDER BY t.conf DESC ^ 1; 2; 3
      SELECT id FROM t ORDER BY name ^ 1; 2; 3
      SELECT id % 2 FROM t WHERE id != 1 LIMIT 1 ^ 0
      SELECT AVG(id) FROM t WHERE id < 3 ^ 1.5
      SELECT SUM(id + 2000000000) FROM t ^ 6000000006
      SELECT CAST(2.5 AS INTEGER), CAST(0.125 AS DECIMAL(3, 2)) ^ 3,0.13
      SELECT CASE WHEN id = 1 THEN 'x' ELSE 'long' END || '!' FROM t ^ x!; long!; long!
      SELECT x || '!' FROM (VALUES 'a', 'abc') v(x) ^ a!; abc!
      SELECT id FROM t WHERE name = 'żółw' ^ 2
      SELECT LEAST(conf, 0.3), GREATEST(1, 2) FROM t WHERE id = 1 ^ 0.3,2
      SELECT CAST(id AS TEXT) || '€' FROM t WHERE id = 1 ^ 1€
      SELECT id % 2 AS odd, COUNT(*) FROM t GROUP BY odd ORDER BY 1 ^ 0,1; 1,2
      SELECT id % 2, COUNT(*) FROM t GROUP BY 1 ORDER BY 1 ^ 0,1; 1,2
      SELECT CURRENT_DATE > DATE '2020-01-01', ARRAY[1, 2], INTERVAL '2' DAY, NULL ^ true,[1, 2],+2,null
      """)
  void speaksItsDialect(String sql, String rows) throws SQLException {
    assertThat(db.rows(sql), is(rows));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '^',
      quoteCharacter = '~',
      textBlock =
          """
      SELECT nope FROM t ^ line 1, column 8: Column 'nope' not found
      SELECT * FROM nope WHERE x > 1 ^ line 1, column 15: Object 'nope' not found
      SELECT FROM ^ Syntax error at line 1
      SELECT * FROM t TOP-K 1.5 ^ whole number
      SELECT * FROM t WHERE id = ? ^ PreparedStatement
      SELECT 1 / 0 ^ Division by zero
      SELECT 6 / (3 - id) FROM t ^ Division by zero
      SELECT id * 2000000000 FROM t ^ out of range
      SELECT CAST(name AS INTEGER) FROM t ^ Not a number: "a"
      SELECT (SELECT id FROM t) ^ returned several rows
      INSERT INTO t (id) VALUES (INTERVAL '1' DAY) ^ cannot hold a value of the type INTERVAL
      DELETE FROM t ^ DELETE is not supported
      UPDATE t SET id = 1 ^ UPDATE is not supported
      SET nope = 1 ^ nope
      SET rewrite = 'maybe' ^ maybe
      INSERT INTO t VALUES (1) ^ needs 3 values
      INSERT INTO t (id, nope) VALUES (1, 2) ^ no column 'nope'
      INSERT INTO t (id, ID) VALUES (1, 2) ^ listed twice
      INSERT INTO t (id) VALUES (3000000000) ^ 3000000000 does not fit INTEGER
      INSERT INTO t (id) VALUES ('x') ^ 'x' is not a valid INTEGER
      INSERT INTO t (id, name) VALUES (1, 'too long') ^ does not fit VARCHAR(5)
      CREATE TABLE t (x INT) ^ already exists
      CREATE TABLE u (x INT, X INT) ^ two columns named 'X'
      CREATE TABLE u (x WHAT) ^ no type 'WHAT'
      CREATE TABLE u AS SELECT id, id FROM t ^ two columns named
      DROP VIEW t ^ use DROP TABLE
      DROP TABLE nope ^ no table or view 'nope'
      EXPLAIN PLAN AS JSON FOR SELECT 1 ^ takes no options
      """)
  void refusesWithOneCleanLine(String sql, String expected) throws SQLException {
    assertThat(
        db.error(sql),
        allOf(
            containsString(expected), not(containsString("Exception")), not(containsString("\n"))));
    assertThat(db.rows("SELECT COUNT(*) FROM t"), is("3"));
  }
}
