package dev.stairjoin.sql;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.sql.statement.SqlCreateView;
import java.util.List;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.util.SqlShuttle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StairjoinParserTest {
  private static final SqlParser.Config CONFIG =
      SqlParser.config().withUnquotedCasing(Casing.UNCHANGED);

  private static SqlNode parse(String sql) {
    return StairjoinParser.parse(sql, CONFIG);
  }

  private static String text(SqlNode node) {
    return node.toString().replace("`", "").replaceAll("\\s+", " ");
  }

  private static String error(String sql) {
    return assertThrows(SyntaxException.class, () -> parse(sql)).getMessage();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT top-k, top-k-3, top - k + 1 FROM t WHERE x > top-k ORDER BY top-k LIMIT 3",
        "SELECT confidence threshold, conf, top, k FROM confidence threshold",
        "SELECT top.k FROM t top JOIN u confidence ON top.conf = confidence.threshold",
        "SELECT tables, analyze, if(a, b, c) FROM tables GROUP BY confidence ORDER BY confidence",
        "SELECT rank() OVER (PARTITION BY confidence ORDER BY top) FROM t OFFSET 1 FETCH NEXT 2 ROWS ONLY",
        "(SELECT a FROM t ORDER BY a LIMIT 2) UNION SELECT ? FROM u ORDER BY 1",
        "EXPLAIN PLAN WITHOUT IMPLEMENTATION FOR SELECT 1",
        "INSERT INTO top (k, conf) VALUES (1, 0.5)",
        "DESCRIBE confidence",
        "DESCRIBE TABLE t",
        "SET rewrite = false",
        "SET algorithm = blocks",
        "SET algorithm = 'blocks'",
        "SET memory_limit = '64MB'"
      })
  void plainSqlParsesAsInCalcite(String sql) throws SqlParseException {
    assertThat(text(parse(sql)), is(text(SqlParser.create(sql, CONFIG).parseStmt())));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      SELECT a FROM r TOP-K 3;                       | FROM r WHERE CONFIDENCE_CLAUSES(TOP-K 3)
      SELECT a FROM r x top /* c */ - k 3.0          | FROM r AS x WHERE CONFIDENCE_CLAUSES(TOP-K 3)
      SELECT a FROM r WHERE p OR q TOP-K ?           | WHERE (p OR q) AND CONFIDENCE_CLAUSES(TOP-K ?)
      SELECT a FROM r CONFIDENCE THRESHOLD .5        | (CONFIDENCE THRESHOLD 0.5)
      SELECT a FROM r TOP-K 1 CONFIDENCE THRESHOLD -2 CONFIDENCE BY a + b | (CONFIDENCE BY a + b CONFIDENCE THRESHOLD -2 TOP-K 1)
      SELECT a FROM r ORDER BY CONF TOP-K 3 LIMIT 2  | (TOP-K 3) ORDER BY CONF BEST FIRST FETCH NEXT 2 ROWS ONLY
          TABLE r ORDER BY f(a, b) ASC, conf, conf ASC   | ORDER BY f(a, b), conf BEST FIRST, conf
      TABLE r UNION ALL TABLE s TOP-K 3              | ) WHERE CONFIDENCE_CLAUSES(TOP-K 3)
      WITH w AS (TABLE r) SELECT a FROM w TOP-K 3    | SELECT a FROM w WHERE CONFIDENCE_CLAUSES(TOP-K 3)
      (SELECT a FROM r TOP-K 3) TOP-K 2              | (TOP-K 3)) WHERE CONFIDENCE_CLAUSES(TOP-K 2)
      SELECT 1 FROM s WHERE a IN (SELECT a FROM r TOP-K 3) | FROM r WHERE CONFIDENCE_CLAUSES(TOP-K 3))
      SELECT a FROM r LIMIT 9223372036854775807 OFFSET 1   | FROM r OFFSET 1 ROWS
      EXPLAIN SELECT 1                               | EXPLAIN SELECT 1
      explain analyze plan for SELECT 1              | EXPLAIN ANALYZE SELECT 1
      show tables                                    | SHOW TABLES
      DESCRIBE data                                  | DESCRIBE TABLE data
      DROP VIEW IF EXISTS v                          | DROP VIEW IF EXISTS v
      DROP TABLE if                                  | DROP TABLE if
      CREATE OR REPLACE TABLE t AS SELECT 1          | CREATE OR REPLACE TABLE t AS SELECT 1
      CREATE TABLE IF NOT EXISTS t (k INT NOT NULL, conf DOUBLE) | IF NOT EXISTS t (k INTEGER NOT NULL, conf DOUBLE)
      """)
  void parsesTheExtension(String sql, String expected) {
    assertThat(text(parse(sql)), containsString(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      SELECT a FROM r TOP 10                          | Write TOP-K 10 at the end
      SELECT a FROM r WHERE p TOP 10                  | Write TOP-K 10 at the end
      SELECT a FROM r TOPK 10                         | Write TOP-K 10 at the end
      SELECT a FROM r TOP K 10                        | Write TOP-K 10 at the end
      SELECT TOP 10 a FROM r                          | Write TOP-K 10 at the end
      SELECT TOP-K 10 a FROM r                        | Write TOP-K 10 at the end
      SELECT a FROM r LIMIT 5 TOP-K 10                | before any LIMIT
      SELECT a FROM r TOP-K 10 WHERE p                | Write TOP-K 10 at the end
      SELECT a FROM r TOP-K -3                        | whole number from 0
      SELECT a FROM r WHERE p TOP-K NULL              | whole number from 0
      SELECT a FROM r TOP-K                           | whole number from 0
      SELECT a FROM r TOP-K 1.5                       | line 1, column 23: a row count
      SELECT a FROM r TOP-K 3000000000                | not 3000000000
      SELECT a FROM r LIMIT 1.5                       | not 1.5
      SELECT a FROM r LIMIT -1                        | whole number from 0
      SELECT a FROM r OFFSET NULL                     | whole number from 0
      SELECT a FROM r TOP-K 1 TOP-K 2                 | TOP-K appears twice
      SELECT a FROM r ORDER BY a ORDER BY b           | ORDER BY appears twice
      SELECT a FROM r ORDER BY a TOP-K 2              | ORDER BY x LIMIT 10
      SELECT (a TOP-K 2) FROM r                       | TOP-K must follow a query
      SELECT a FROM r CONFIDENCE THRESHOLD >= 0.5     | Write CONFIDENCE THRESHOLD 0.5
      SELECT a FROM r x CONFIDENCE THRESHOLD NULL     | Write CONFIDENCE THRESHOLD 0.5
      SELECT a FROM r CONFIDENCE > 0.5                | Write CONFIDENCE THRESHOLD 0.5
      SELECT a FROM r THRESHOLD 0.5                   | Write CONFIDENCE THRESHOLD 0.5
      SELECT a FROM r CONFIDENCE THRESHOLD 1.7        | from 0 to 1, not 1.7
      SELECT a FROM r CONFIDENCE THRESHOLD -0.1       | from 0 to 1, not -0.1
      SELECT a FROM r CONFIDENCE BY                   | Write CONFIDENCE BY expression
      SELECT rank FROM r                              | quote it: "rank"
      SELECT a, value FROM r                          | quote it: "value"
      SELECT r.year FROM r                            | quote it: "year"
      SELECT a AS order FROM r                        | quote it: "order"
      SELECT a FROM r WHERE year > 3                  | quote it: "year"
      SELECT a FROM match                             | quote it: "match"
      CREATE TABLE t (value INT)                      | quote it: "value"
      SELECT a FROM                                   | unexpected end of statement
      SELECT 1; SELECT 2                              | one statement at a time
      SELEC 1                                         | found "SELEC"
      SHOW x                                          | SHOW TABLES
      SELECT a FROM r WHERE b = "x                    | never closed
      """)
  void explainsMistakes(String sql, String expected) {
    String message = error(sql);
    assertThat(message, startsWith("Syntax error at line 1, column "));
    assertThat(message, containsString(expected));
    assertThat(message.lines().count(), lessThan(3L));
  }

  @Test
  void aViewKeepsItsSourceText() {
    String query = "SELECT\t'é😀' -- why\r\n FROM r\r TOP-K 3";
    SqlCreateView view = (SqlCreateView) parse("CREATE OR REPLACE\nVIEW v (x) AS " + query + " ;");
    assertThat(view.querySql(), is(query));
    assertThat(view.columnNames(), is(List.of("x")));
    assertThat(view.getReplace(), is(true));
  }

  @Test
  void aShuttleReplacesTheValuesInACopy() {
    SqlNode original = parse("SELECT a FROM r CONFIDENCE THRESHOLD 0.5 TOP-K 3");
    SqlNode copy =
        original.accept(
            new SqlShuttle() {
              @Override
              public SqlNode visit(SqlLiteral literal) {
                return new LiftedLiteral(0, literal);
              }
            });
    assertThat(text(copy), containsString("CONFIDENCE THRESHOLD ? TOP-K ?"));
    assertThat(text(original), containsString("CONFIDENCE THRESHOLD 0.5 TOP-K 3"));
  }

  @Test
  void refusesDeepNesting() {
    for (String expression :
        List.of(
            "(".repeat(5000) + "1" + ")".repeat(5000),
            "1" + " + 1".repeat(1000),
            "CASE WHEN a THEN ".repeat(20000) + "1" + " END".repeat(20000))) {
      assertThat(error("SELECT " + expression), containsString("nested too deeply"));
    }
  }
}
