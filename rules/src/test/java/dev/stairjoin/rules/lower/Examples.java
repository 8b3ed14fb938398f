package dev.stairjoin.rules.lower;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** The tables that the lowering tests share, and the two things that they assert. */
final class Examples {
  private Examples() {}

  static NaiveDatabase database() {
    return new NaiveDatabase()
        .table("r", "id INTEGER, k VARCHAR, conf DOUBLE", "1 x 0.7", "2 y 0.9", "3 z 0.4")
        .table("s", "id INTEGER, k VARCHAR, confidence DOUBLE", "1 x 0.8", "2 x 0.5", "3 y 0.1")
        .table("twins", "id INTEGER, k VARCHAR, conf DOUBLE", "1 x 0.5", "2 x 0.5")
        .table("clones", "k VARCHAR, conf DECIMAL", "x 0.5", "x 0.5")
        .table("gaps", "id INTEGER, k VARCHAR, conf DOUBLE", "1 x null", "2 x 0.5", "3 y 0")
        .table(
            "c",
            "id INTEGER, k VARCHAR, p DOUBLE, stars INTEGER",
            "1 x 0.5 4",
            "2 x 0.25 -2",
            "3 y 1 5")
        .table("worded", "id INTEGER, conf VARCHAR", "1 b", "2 a")
        .table("doubled", "confidence DOUBLE, conf DOUBLE", "80 0.25")
        .table("scaled", "id INTEGER, conf DOUBLE", "1 0.5", "2 70")
        .foreignTable("keyed", "key INTEGER, conf DOUBLE", "1 0.5", "2 0.25")
        .foreignTable("unkeyed", "id INTEGER, conf DOUBLE", "1 0.5")
        .foreignTable("broken", "id INTEGER, conf DOUBLE", "1 1.7")
        .view("pairs", "SELECT r.id AS a, s.id AS b FROM r JOIN s ON r.k = s.k")
        .view("best", "SELECT id FROM r TOP-K 2", "n")
        .view("inline", "VALUES (1, 0.5), (2, 0.25)", "id", "conf");
  }

  /**
   * Checks a script of cases. Each is a query, then after "=>" its rows, or after "!>" a part of
   * its error message.
   */
  static Stream<DynamicTest> cases(String script) {
    NaiveDatabase database = database();
    return Arrays.stream(script.split("\n(?=\\S)"))
        .map(
            text -> {
              String[] parts = text.strip().split("\\s*[=!]> *", -1);
              return DynamicTest.dynamicTest(
                  parts[0],
                  () -> {
                    if (text.contains("!>")) {
                      RuntimeException error =
                          assertThrows(
                              RuntimeException.class, () -> database.run(parts[0]), parts[0]);
                      assertThat(parts[0], error.getMessage(), containsString(parts[1]));
                    } else {
                      assertThat(parts[0], database.run(parts[0]), is(parts[1]));
                    }
                  });
            });
  }
}
