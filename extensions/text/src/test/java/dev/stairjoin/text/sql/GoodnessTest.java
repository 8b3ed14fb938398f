package dev.stairjoin.text.sql;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GoodnessTest extends SqlTest {
  @BeforeEach
  void declare() throws IOException {
    configure(
        """
        cheap: {pattern: '(?<name>\\w+) will (?<verb>\\w+)', cost: 1, precision: 0.25}
        dear: {pattern: '(?=\\w+ will (?<verb>\\w+))\\b(?<name>\\w+)', cost: 1000}
        huge: {pattern: 'Minister (?<name>\\w+)', cost: 1000000}
        """);
  }

  private static String either(double weight) {
    return call("extractor => ARRAY['cheap', 'dear'], quality_weight => " + weight);
  }

  @Test
  void theWeightPicksTheExtractor() throws Exception {
    assertThat(
        rows("SELECT name, verb, conf FROM " + either(1)),
        contains("Ada visit 1.0", "Adam visit 1.0"));
    assertThat(rows("SELECT DISTINCT conf * 4 FROM " + either(0.5)), contains("1.0"));
  }

  @Test
  void besideADearRelationTheBetterExtractorIsWorthItsCost() throws Exception {
    String huge = call("extractor => 'huge', quality_weight => 0.5");
    assertThat(
        rows("EXPLAIN SELECT * FROM %s a JOIN %s b USING (name)".formatted(either(0.5), huge))
            .get(0),
        containsString("extractor: dear"));
  }
}
