package dev.stairjoin.cli.shell;

import dev.stairjoin.cli.output.Text;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.History;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/**
 * Completes keywords, tables and columns. To list a file's columns is to load it, so it offers
 * those of the tables named in the current input or else in the last one.
 */
final class NameCompleter implements Completer {
  private static final String KEYWORDS =
      """
      ALL ANALYZE AND AS ASC AVG BETWEEN BY CASE CAST COALESCE CONFIDENCE COUNT CREATE CROSS DESC
      DESCRIBE DISTINCT DROP ELSE END EXCEPT EXISTS EXPLAIN FROM FULL GREATEST GROUP HAVING IN INNER
      INSERT INTERSECT INTO IS JOIN LEAST LEFT LIKE LIMIT MAX MIN NOT NULL OFFSET ON OR ORDER RIGHT
      SELECT SET SHOW SUM TABLE TABLES THEN THRESHOLD TOP-K UNION USING VALUES VIEW WHEN WHERE WITH
      """;

  private final Connection connection;

  NameCompleter(Connection connection) {
    this.connection = connection;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    History history = reader.getHistory();
    String previous = history.isEmpty() ? "" : history.get(history.last());
    for (String name : names(line, previous)) {
      candidates.add(new Candidate(name));
    }
  }

  Set<String> names(ParsedLine line, String previous) {
    boolean qualified = line.line().startsWith(".", line.cursor() - line.word().length() - 1);
    Set<String> names = new LinkedHashSet<>();
    try {
      DatabaseMetaData catalog = connection.getMetaData();
      Set<String> tables = column(catalog.getTables(null, null, "%", null), "TABLE_NAME");
      if (!qualified) {
        names.addAll(List.of(KEYWORDS.split("\\s+")));
        names.addAll(tables);
      }
      List<String> named = namedIn(line.line(), tables);
      for (String table : named.isEmpty() ? namedIn(previous, tables) : named) {
        String pattern = table.replaceAll("[\\\\%_]", "\\\\$0");
        names.addAll(column(catalog.getColumns(null, null, pattern, "%"), "COLUMN_NAME"));
      }
    } catch (SQLException e) {
      // The statement will report the unreadable file. Until then, offer what is known.
    }
    names.removeIf(name -> name.contains("\n") || !Text.harmless(name).equals(name));
    return names;
  }

  private static List<String> namedIn(String input, Set<String> tables) {
    List<String> words = List.of(input.toLowerCase(Locale.ROOT).split("[^\\p{L}\\d_$]+"));
    return tables.stream().filter(table -> words.contains(table.toLowerCase(Locale.ROOT))).toList();
  }

  private static Set<String> column(ResultSet rows, String label) throws SQLException {
    try (rows) {
      Set<String> values = new LinkedHashSet<>();
      while (rows.next()) {
        values.add(rows.getString(label));
      }
      return values;
    }
  }
}
