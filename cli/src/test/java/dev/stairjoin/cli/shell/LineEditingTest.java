package dev.stairjoin.cli.shell;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Set;
import org.jline.reader.EOFError;
import org.jline.reader.Parser.ParseContext;
import org.junit.jupiter.api.Test;

class LineEditingTest {
  private final LineParser parser = new LineParser();

  @Test
  void waitsForASemicolon() {
    assertThrows(EOFError.class, () -> parser.parse("SELECT ';'", 10, ParseContext.ACCEPT_LINE));
    assertThat(parser.parse("SELECT\n1;", 9, ParseContext.ACCEPT_LINE).line(), is("SELECT\n1;"));
    assertThat(parser.parse("exit", 4, ParseContext.ACCEPT_LINE).line(), is("exit"));
  }

  @Test
  void completesKeywordsTablesAndColumns() throws SQLException {
    try (Connection connection =
        DriverManager.getConnection("jdbc:stairjoin:../examples/sightings")) {
      NameCompleter completer = new NameCompleter(connection);
      assertThat(
          completer.names(parser.parse("SEL", 3, ParseContext.COMPLETE), ""),
          allOf(hasItems("SELECT", "drivers"), not(hasItem("witness"))));
      assertThat(
          completer.names(
              parser.parse("SELECT s.w FROM sightings s", 10, ParseContext.COMPLETE), ""),
          is(Set.of("witness", "place", "car", "conf")));
    }
  }
}
