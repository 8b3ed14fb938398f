package dev.stairjoin.it;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateArithmeticTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          TIMESTAMPDIFF(DAY, d, t)                    | 70
          TIMESTAMPDIFF(HOUR, t, d)                   | -1692
          TIMESTAMPDIFF(MONTH, d, t)                  | 2
          TIMESTAMPDIFF(DAY, DATE '2020-03-01', t)    | 10
          TIMESTAMPDIFF(HOUR, d, DATE '2020-01-11')   | 240
          """)
  void aDateAndATimestampDifferByTheTimeBetweenThem(String difference, long expected)
      throws Exception {
    try (Database db = Database.empty()) {
      db.execute(
          "CREATE TABLE x (d DATE, t TIMESTAMP)",
          "INSERT INTO x VALUES (DATE '2020-01-01', TIMESTAMP '2020-03-11 12:00:00')");
      Object value = db.query("SELECT " + difference + " FROM x").get(0).get(0);
      assertThat(((Number) value).longValue(), is(expected));
    }
  }
}
