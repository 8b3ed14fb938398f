package dev.stairjoin.jdbc;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Decimals whose common type needs more than 38 digits. */
class DecimalsTest extends FileFixture {
  @BeforeEach
  void fill() throws SQLException {
    run(
        "CREATE TABLE t (unit DECIMAL(38, 0), half DECIMAL(38, 2), x DECIMAL(18, 3), p DECIMAL(20, 20), big DECIMAL(38, 0), conf DOUBLE)");
    run("INSERT INTO t VALUES (1, 0.50, 0.504, 0.5, " + "9".repeat(38) + ", 1)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT unit = 1.2, unit > 0.6, half = x, half IS DISTINCT FROM x FROM t | false,true,false,true
          SELECT half IN (0.504, 7), half BETWEEN 0.501 AND 2, half IN (SELECT x FROM t) FROM t | false,false,false
          SELECT GREATEST(half, x), COALESCE(x, half), CASE half WHEN x THEN 1 ELSE 0 END FROM t | 0.504,0.504,0
          SELECT big > p, p * p < 1, CAST(1 AS DECIMAL(76)) = 1.2, CAST(1 AS DECIMAL(76, 0)) = 1.2 FROM t | true,true,false,false
          SELECT x FROM t UNION SELECT half FROM t ORDER BY 1 | 0.500; 0.504
          SELECT COUNT(*) FROM (SELECT a.x FROM t a JOIN t b ON a.x = b.half TOP-K 1) | 0
          SELECT id FROM (SELECT 1 AS id, 0.5 AS k) JOIN t ON k = half TOP-K 1 | 1
          """)
  void areNeverRounded(String sql, String expected) throws SQLException {
    assertThat(rows(sql), is(expected));
  }
}
