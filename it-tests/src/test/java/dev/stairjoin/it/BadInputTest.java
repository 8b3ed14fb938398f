package dev.stairjoin.it;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Bad input gets one short error that names the cause and its place, and harms nothing. */
class BadInputTest {
  @TempDir private static Path folder;
  @AutoClose private static Database db;

  @BeforeAll
  static void writeFiles() throws Exception {
    Files.writeString(folder.resolve("good.csv"), "k,conf\n1,0.5\n2,0.25\n");
    Files.writeString(folder.resolve("plain.csv"), "k,n\n1,2\n");
    Files.writeString(folder.resolve("ragged.csv"), "k,conf\n1,0.5\n2,0.25,extra\n3,0.5\n");
    Files.writeString(folder.resolve("excess.csv"), "k,conf\n1,0.5\n9,1.7\n");
    db = Database.on(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT * FROM ragged TOP-K 1                       | ragged.csv  | line 3
          SELECT * FROM good JOIN excess USING (k) TOP-K 1   | 1.7         | excess
          SELECT * FROM excess WHERE k = 1 ORDER BY CONF     | 1.7         | conf
          SELECT * FROM good TOP-K 1.5                       | whole       | column 26
          SELECT * FROM good TOP-K -1                        | whole       | column 23
          SELECT * FROM good CONFIDENCE THRESHOLD 2          | 0 to 1      | column 41
          SELECT * FROM good CONFIDENCE THRESHOLD >= 0.5     | THRESHOLD 0 | line 1
          SELECT * FROM good TOP 10                          | TOP-K 10    | line 1
          SELECT * FROM plain TOP-K 1                        | none of its tables | CONFIDENCE BY
          SELECT * FROM absent TOP-K 1                       | absent      | column 15
          SELECT nothing FROM good TOP-K 1                   | nothing     | column 8
          SELECT k, COUNT(*) FROM good GROUP BY k TOP-K 1    | WHERE CONF() | line 1
          SELECT * FROM good a, good b ORDER BY a.k / (b.k - 1) LIMIT 4 | zero | zero
          SET speed = 11                                     | speed       | memory_limit
          SET algorithm = fastest                            | fastest     | widening
          SET block_rows = 0                                 | block_rows  | from 1
          SET memory_limit = '1 byte'                        | memory_limit | 512MB
          DELETE FROM good                                   | DELETE      | not supported
          """)
  void aBadStatement(String sql, String cause, String detail) throws SQLException {
    assertClear(assertThrows(SQLException.class, () -> db.execute(sql)), cause, detail);
  }

  static Stream<Arguments> badParameters() {
    return Stream.of(
        arguments("TOP-K", 1.5),
        arguments("TOP-K", -1),
        arguments("TOP-K", null),
        arguments("CONFIDENCE THRESHOLD", 1.7),
        arguments("CONFIDENCE THRESHOLD", Double.NaN),
        arguments("CONFIDENCE THRESHOLD", null));
  }

  @ParameterizedTest
  @MethodSource("badParameters")
  void aBadParameter(String clause, Object value) throws SQLException {
    String sql = "SELECT * FROM good " + clause + " ?";
    SQLException error = assertThrows(SQLException.class, () -> db.query(sql, value));
    assertClear(error, clause, Objects.toString(value, "NULL"));
  }

  @Test
  void aMissingFile() throws SQLException {
    SQLException error =
        assertThrows(SQLException.class, () -> Database.on(folder.resolve("lost.csv")));
    assertClear(error, "lost.csv", folder.toString());
  }

  @Test
  void plainSqlDoesNotCheckConfidences() throws SQLException {
    assertThat(db.text("SELECT k FROM excess ORDER BY excess.conf DESC LIMIT 1"), is("9"));
  }

  private static void assertClear(SQLException error, String cause, String detail)
      throws SQLException {
    String message = error.getMessage();
    assertThat(
        message,
        allOf(containsString(cause), containsString(detail), not(containsString("Exception"))));
    assertThat(message, message.lines().count(), lessThanOrEqualTo(3L));
    assertThat(db.text("SELECT k, CONF() FROM good TOP-K 1"), is("1 0.5"));
  }
}
