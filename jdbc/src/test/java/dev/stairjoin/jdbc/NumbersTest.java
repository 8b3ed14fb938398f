package dev.stairjoin.jdbc;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plain SQL on which stock Calcite loses digits, wraps round or fails. */
class NumbersTest extends FileFixture {
  @BeforeEach
  void fill() throws SQLException {
    run("CREATE TABLE t (i INTEGER, big BIGINT, near DOUBLE, d DATE)");
    run(
        """
        INSERT INTO t VALUES (1, 8000000000000000000, 1000000001, DATE '2020-01-31'),
          (2, 8000000000000000000, 1000000002, DATE '2021-01-01'), (3, -1000000000000000000, 1000000003, NULL),
          (-2147483648, NULL, NULL, NULL)""");
    run("CREATE TABLE f (n INTEGER, x DOUBLE)");
    run("INSERT INTO f VALUES (1, CAST('NaN' AS DOUBLE)), (2, -1.5), (3, -2.5), (4, NULL)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT STDDEV(near), VARIANCE(near), COVAR_SAMP(near, i), REGR_SXX(i, near) FROM t | 1.0,1.0,1.0,2.0
          SELECT VAR_POP(near), STDDEV_POP(near), COVAR_POP(i, near) FROM t WHERE i < 3 | 0.25,0.5,0.25
          SELECT VAR_SAMP(near) OVER (ORDER BY i) FROM t ORDER BY i | null; null; 0.5; 1.0
          SELECT AVG(big), AVG(-big), SUM(DISTINCT big) FROM t | 5.0E18,-5.0E18,7000000000000000000
          SELECT SUM(big), AVG(big), STDDEV(near) FROM t WHERE i < 0 | null,null,null
          SELECT NTH_VALUE(i, 3) OVER (ORDER BY i) FROM t ORDER BY i | null; null; 2; 2
          SELECT i FROM t WHERE EXTRACT(YEAR FROM d) = 2020 | 1
          SELECT MIN(x), MAX(x), MAX(CAST(x AS REAL)) FROM f | -2.5,NaN,NaN
          SELECT MIN(x), MAX(x) FROM f GROUP BY n ORDER BY n | NaN,NaN; -1.5,-1.5; -2.5,-2.5; null,null
          SELECT MIN(CAST(x AS REAL)), MAX(DISTINCT x) FROM f WHERE n > 1 | -2.5,-1.5
          SELECT MAX(x) OVER (ORDER BY n ROWS 1 PRECEDING) FROM f ORDER BY n | NaN; NaN; -1.5; -2.5
          SELECT MAX(DISTINCT x) OVER (), MIN(CAST(x AS REAL)) OVER () FROM f WHERE n = 2 | -1.5,-1.5
          SELECT CAST(x AS INTEGER), ROUND(n * 5, -1) FROM f WHERE n > 1 ORDER BY n | -2,10; -3,20; null,20
          """)
  void givesTheTrueValue(String sql, String expected) throws SQLException {
    assertThat(rows(sql), is(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT SUM(big) FROM t | out of range
          SELECT SUM(big) OVER () FROM t | out of range
          SELECT ABS(i) FROM t | out of range
          SELECT ROUND(i, -1) FROM t | out of range
          SELECT ROUND(big, -19) FROM t | out of range
          SELECT CAST(x AS INTEGER) FROM f | Not a number
          SELECT CAST(x AS SMALLINT) FROM f | Not a number
          SELECT i / -1 FROM t | out of range
          SELECT COUNT(DISTINCT big) OVER () FROM t | DISTINCT is not supported
          SELECT PERCENT_RANK() OVER (ORDER BY i) FROM t | can parse but not run
          SELECT PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY near) FROM t | can parse but not run
          """)
  void failsRatherThanGiveAWrongValue(String sql, String message) {
    assertThat(error(sql), containsString(message));
  }
}
