package dev.stairjoin.text.sql;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Constants save calls, and never change a row. */
class SearchTermsTest extends SqlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      true  | SELECT * FROM m WHERE name = 'Ada'
      true  | SELECT * FROM m WHERE name IN ('Bo', 'Adam') OR name LIKE '%d_m' ORDER BY CONF
      true  | SELECT * FROM m a JOIN m b ON a.name = b.name WHERE b.name = 'Bo'
      true  | SELECT * FROM m WHERE name = 'Bo' UNION ALL SELECT * FROM m WHERE name = 'Adam'
      true  | SELECT * FROM docs d LEFT JOIN m ON d.id = m.document AND m.name = 'Bo'
      false | SELECT * FROM m LEFT JOIN docs d ON d.id = m.document AND m.name = 'Bo'
      false | SELECT * FROM m WHERE name = 'Bo' OR conf < 0.6
      false | SELECT * FROM m WHERE name NOT LIKE 'B%' AND name <> 'Ada'
      false | SELECT * FROM m WHERE CAST(name AS VARCHAR(3)) = 'Ada'
      false | SELECT * FROM (SELECT * FROM m TOP-K 1) WHERE name = 'Bo'
      false | SELECT * FROM (SELECT name, COUNT(*) OVER () AS n FROM m) WHERE name = 'Bo'
      false | SELECT name, (SELECT COUNT(*) FROM m) FROM m WHERE name = 'Bo'
      """)
  void theRowsAreThoseOfTheWholeExtraction(boolean narrowed, String query) throws Exception {
    execute("CREATE TABLE m AS SELECT * FROM " + MINISTERS);
    Object[] whole = rows(query).toArray();
    execute("DROP TABLE m");
    execute("CREATE VIEW m AS SELECT * FROM " + MINISTERS);
    assertThat(rows(query), containsInAnyOrder(whole));
    assertThat(rows("EXPLAIN " + query).get(0).contains("search terms"), is(narrowed));
  }

  @Test
  void aReusedPlanSearchesForItsOwnConstant() throws Exception {
    String query = "SELECT conf FROM " + MINISTERS + " WHERE name = ";
    assertThat(rows(query + "'Bo'"), contains("0.75"));
    assertThat(rows(query + "'Ada'"), contains("0.875"));
    assertThat(analyze(query + "'Bo'"), containsString("documents processed: 2 of 5"));
  }

  @Test
  void aValueThatNoDocumentSpellsOutIsStillFound() throws Exception {
    assertThat(
        rows("SELECT conf FROM " + call("extractor => 'counting'") + " WHERE name = 'Mx BO'"),
        contains("0.75"));
  }
}
