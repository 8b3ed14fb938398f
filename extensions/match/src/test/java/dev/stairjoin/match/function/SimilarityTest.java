package dev.stairjoin.match.function;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.both;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.match.compare.Similarity;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimilarityTest {
  @ParameterizedTest
  @CsvSource({
    "Hôtel Bellevue, BELLEVUE hotel, 1, 1",
    "'', '', 1, 1",
    "The Green Dragon, Green Dragon Inn, 0.8, 0.99",
    "Copper Kettle, Coper Kettle, 0.8, 0.99",
    "Green Dragon, Green Man, 0.3, 0.7",
    "Old Mill, Ivy Bush, 0, 0.1",
    "Old Mill, '', 0, 0"
  })
  void scoresAreSymmetricAndGraded(String one, String other, double least, double most) {
    double score = Similarity.of(one, other);
    assertThat(score, both(greaterThanOrEqualTo(least)).and(lessThanOrEqualTo(most)));
    assertThat(Similarity.of(other, one), is(score));
  }

  @Test
  void sqlTakesColumnsParametersAndNull() throws SQLException {
    String sql = "SELECT similarity(x, ?) FROM (VALUES 'Café', 'zzz', NULL) t(x)";
    List<Object> scores = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:stairjoin:");
        PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setString(1, "cafe");
      ResultSet rows = statement.executeQuery();
      while (rows.next()) {
        scores.add(rows.getObject(1));
      }
      Exception e =
          assertThrows(
              SQLException.class, () -> connection.prepareStatement("VALUES SIMILARITY('a')"));
      assertThat(e.getMessage(), containsString("SIMILARITY"));
    }
    assertThat(scores, contains(1.0, 0.0, null));
  }
}
