package dev.stairjoin.it;

import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.fail;

import dev.stairjoin.jdbc.text.Script;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the {@code sql} blocks of the README and the docs, in order, on one connection for each
 * page.
 *
 * <p>It is opened on {@code examples/sightings}, unless the page has a line {@code <!-- data:
 * examples/NAME -->} or {@code <!-- data: none -->}. Comments that end a block are the rows of its
 * last statement.
 */
class DocsTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```sql\\R(.*?)^ *```");
  private static final Pattern DATA = Pattern.compile("<!-- data: (none|examples/\\S+) -->");
  private static final Pattern ROWS = Pattern.compile("(?<=;\\n)(-- .*\\n)+\\z");

  static List<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(top, docs).filter(p -> p.toString().endsWith(".md")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theSqlRunsAndReturnsTheRowsShown(Path page) throws Exception {
    String text = Files.readString(page).replace("\r\n", "\n");
    Matcher data = DATA.matcher(text);
    String source = data.find() ? data.group(1) : "examples/sightings";
    try (Database db =
        source.equals("none") ? Database.empty() : Database.on(ROOT.resolve(source))) {
      for (MatchResult block : BLOCK.matcher(text).results().toList()) {
        try {
          run(db, block.group(1));
        } catch (SQLException e) {
          fail(page + ": " + e.getMessage() + "\n" + block.group(1), e);
        }
      }
    }
  }

  private static void run(Database db, String block) throws SQLException {
    List<String> statements =
        Script.split(block).statements().stream().map(Script.Piece::sql).toList();
    Matcher shown = ROWS.matcher(block);
    if (!shown.find()) {
      db.execute(statements.toArray(String[]::new));
      return;
    }
    int last = statements.size() - 1;
    db.execute(statements.subList(0, last).toArray(String[]::new));
    String rows =
        db.query(statements.get(last)).stream()
            .map(row -> row.stream().map(DocsTest::print).collect(joining(" ", "-- ", "\n")))
            .collect(joining());
    assertThat(block, rows, is(shown.group()));
  }

  private static String print(Object value) {
    return value instanceof Double number
        ? new BigDecimal(number, new MathContext(15)).stripTrailingZeros().toPlainString()
        : Objects.toString(value, "NULL");
  }
}
