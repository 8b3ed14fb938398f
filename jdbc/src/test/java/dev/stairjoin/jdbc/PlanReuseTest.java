package dev.stairjoin.jdbc;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A prepared statement keeps its literals in place, so it is the reference for ad-hoc queries. */
class PlanReuseTest {
  private static final List<String> NUMBERS =
      List.of("0", "1", "2", "3", "0.5", "0.25", "0.250", "1.5", "1e0", "25e-2", "3000000000");
  private static final List<String> STRINGS = List.of("''", "'a'", "'ab'", "'ab '", "'é'''", "'1'");

  private Database db;

  @AfterEach
  void close() throws SQLException {
    db.close();
  }

  @BeforeEach
  void open() throws SQLException {
    db = new Database("");
    db.run(
        "CREATE TABLE t (id INTEGER, k BIGINT, s VARCHAR, c VARCHAR(2), d DECIMAL(4, 2), r REAL, conf DOUBLE)",
        "INSERT INTO t VALUES (0, 1, 'a', 'a', 0.25, 0.1, 0.25), (1, 1, 'ab', 'ab', 1.5, 0.5, 0.5),"
            + " (2, 2, 'ab ', '1', -1, 1, 1), (3, 2, 'é''', '', 3, 3, 0), (-1, 1, '', NULL, NULL, NULL, NULL)");
  }

  /** In a template, {@code #} is any number and {@code @} is any string. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM t WHERE conf >= # AND id <> # ORDER BY 1",
        "SELECT id FROM t WHERE id BETWEEN -# AND # OR d > # OR r = # ORDER BY 1",
        "SELECT id FROM t WHERE s = @ OR @ < c ORDER BY id",
        "SELECT id FROM t WHERE CAST(s AS CHAR(3)) = @ ORDER BY id",
        "SELECT id / #, d * #, conf * -#, r + # FROM t ORDER BY id",
        "SELECT id, # * conf + # * id AS w FROM t ORDER BY # * conf DESC, id LIMIT # OFFSET 1",
        "SELECT DISTINCT k * # FROM t WHERE id - # < 1 ORDER BY k * 2",
        "SELECT k + 1, COUNT(*) * # FROM t WHERE conf < # GROUP BY k + 1 ORDER BY 1",
        "SELECT a.id, b.id FROM t a JOIN t b ON a.k = b.k AND a.id < b.id + # CONFIDENCE THRESHOLD # ORDER BY 1, 2",
        "SELECT a.id, CONF() FROM t a JOIN t b ON a.id = b.id CONFIDENCE BY # * a.conf - b.d TOP-K # ORDER BY CONF, 1",
        "WITH w AS (SELECT id, # AS x FROM t WHERE conf > #) SELECT * FROM w UNION ALL SELECT id, id * # FROM t ORDER BY 1, 2",
        "SELECT ROUND(d, 1), id IN (#, #) FROM t /* 1 'a' */ WHERE # < # OR id = - - # ORDER BY id"
      })
  void liftingChangesNoAnswerTypeOrError(String template) throws SQLException {
    Random random = new Random(template.hashCode());
    int answered = 0;
    for (int run = 0; run < 14; run++) {
      String sql =
          Pattern.compile("[#@]")
              .matcher(template)
              .replaceAll(
                  hole -> {
                    List<String> choices = hole.group().equals("#") ? NUMBERS : STRINGS;
                    return choices.get(random.nextInt(choices.size()));
                  });
      String expected = outcome(sql, true);
      assertThat(sql, outcome(sql, false), is(expected));
      answered += expected.startsWith("failed") ? 0 : 1;
    }
    assertThat(answered, greaterThan(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '^',
      quoteCharacter = '~',
      textBlock =
          """
      SELECT id FROM t WHERE conf >= %s ^ 0.95 ^ 0.251
      SELECT id FROM t WHERE conf >= %s ^ 0.95 ^ 1
      SELECT id FROM t WHERE id > -%s ^ 5 ^ 1
      SELECT id FROM t WHERE s = %s ^ 'a' ^ 'ab'
      SELECT id FROM t WHERE c = %s ^ 'abcd' ^ 'ab'
      SELECT id FROM t ORDER BY id LIMIT %s ^ 1 ^ 3
      SELECT id FROM t CONFIDENCE THRESHOLD %s ^ 0.5 ^ 1
      SELECT a.id FROM t a JOIN t b ON a.id = b.id TOP-K %s ^ 1 ^ 2
      SELECT %1$s * a.conf + b.conf FROM t a JOIN t b ON a.id = b.id ORDER BY %1$s * a.conf + b.conf DESC LIMIT 2 ^ 0.7 ^ 0.125
      """)
  void reusesThePlan(String template, String first, String second) throws SQLException {
    db.rows(template.formatted(first));
    String sql = template.formatted(second);
    assertThat(outcome(sql, false), is(outcome(sql, true)));
    assertThat(db.reusedPlans(), is(1L));
  }

  @Test
  void checksTheValuesOfAReusedPlan() throws SQLException {
    db.rows("SELECT id FROM t CONFIDENCE THRESHOLD 0.5 TOP-K 1");
    assertThat(
        db.error("SELECT id FROM t CONFIDENCE THRESHOLD 1.7 TOP-K 1"), containsString("column 39"));
    assertThat(
        db.error("SELECT id FROM t CONFIDENCE THRESHOLD 0.5 TOP-K 1.5"),
        containsString("whole number"));
  }

  @Test
  void keepsPlansButNoAnswers() throws SQLException {
    String sql = "SELECT COUNT(*) FROM t WHERE id > 2";
    assertThat(db.rows(sql), is("1"));
    db.run("INSERT INTO t (id) VALUES (9)");
    assertThat(db.rows(sql), is("2"));
    db.run("CREATE OR REPLACE TABLE t (id DOUBLE)");
    assertThat(db.rows(sql), is("0"));
    assertThat(db.reusedPlans(), is(1L));
  }

  private String outcome(String sql, boolean prepared) {
    try (Statement statement =
        prepared ? db.connection.prepareStatement(sql) : db.connection.createStatement()) {
      ResultSet rows =
          prepared ? ((PreparedStatement) statement).executeQuery() : statement.executeQuery(sql);
      ResultSetMetaData meta = rows.getMetaData();
      List<Object> columns = new ArrayList<>();
      for (int i = 1; i <= meta.getColumnCount(); i++) {
        columns.add(
            List.of(
                meta.getColumnLabel(i),
                meta.getColumnTypeName(i),
                meta.getScale(i),
                meta.isNullable(i)));
      }
      return columns + Database.text(rows);
    } catch (SQLException e) {
      return "failed: " + e.getMessage();
    }
  }
}
