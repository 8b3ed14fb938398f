package dev.stairjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import dev.stairjoin.core.join.Stair;
import dev.stairjoin.jdbc.StairjoinConnection;
import dev.stairjoin.rules.physical.Analysis;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlotTest {
  private static final int ROWS = 3000;

  @TempDir Path folder;
  private Path svg;

  /** Each row's id is its rank. */
  @BeforeEach
  void writeTables() throws Exception {
    String rows =
        IntStream.range(0, ROWS)
            .mapToObj(id -> id + "," + id % 7 + "," + (ROWS - id) + "\n")
            .collect(Collectors.joining("", "id,k,points\n", ""));
    for (String table : List.of("r", "s", "a<b&c")) {
      Files.writeString(folder.resolve(table + ".csv"), rows);
    }
    svg = folder.resolve("stair.svg");
  }

  @ParameterizedTest
  @CsvSource({
    "widening, WHERE r.points + s.points >= 5980",
    "threshold1, WHERE r.points + s.points >= 5980",
    "threshold2, WHERE r.points + s.points >= 5980",
    "widening, ORDER BY r.points + s.points DESC LIMIT 35",
    "blocks, ORDER BY r.points + s.points DESC LIMIT 35"
  })
  void theTraceIsWhatRan(String algorithm, String goal) throws Exception {
    Analysis analysis = new Analysis(true);
    List<Stair.Cell> returned = new ArrayList<>();
    String url = "jdbc:stairjoin:" + folder + ";block_rows=4;algorithm=" + algorithm;
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      connection.unwrap(StairjoinConnection.class).setAnalysis(analysis);
      ResultSet rows = statement.executeQuery("SELECT r.id, s.id FROM r JOIN s USING (k) " + goal);
      while (rows.next()) {
        returned.add(new Stair.Cell(rows.getInt(1), rows.getInt(2)));
      }
    }
    Stair stair = analysis.picture().stair();
    assertThat(stair.results(), is(returned));
    assertThat(stair.rows(), is((long) ROWS));
    int steps = 2 * ROWS - (int) stair.cut() + 1;
    assertThat(stair.edge(), hasSize(steps + 1));
    stair.edge().forEach(step -> assertThat(step.row() + step.column(), is(steps)));
    for (Stair.Cell result : returned) {
      assertThat(stair.explored().stream().anyMatch(area -> holds(area, result)), is(true));
    }
    stair.explored().forEach(area -> assertThat(area.endRow(), lessThan(ROWS / 2)));
  }

  @Test
  void drawsASmallWellFormedFileOfManyResultsAndBlocks() throws Exception {
    String sql =
        "SET algorithm = 'threshold1'; SET block_rows = 2; SELECT r.id FROM r JOIN \"a<b&c\" s USING (k) WHERE r.points + s.points > 5200";
    assertThat(plot(sql, svg, 0), is(""));
    String text =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(svg.toFile())
            .getDocumentElement()
            .getTextContent();
    assertThat(text, containsString("a<b&c, best first"));
    assertThat(text, containsString("of which a sample is drawn"));
    assertThat(Files.size(svg), lessThan(50_000L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT COUNT(*) FROM r | exactly one ranked join, but none ran",
        "SELECT id FROM r ORDER BY points DESC LIMIT 1 | this join has 1 input",
        "SELECT 1 FROM r, s, r t ORDER BY r.id + s.id + t.id LIMIT 1 | this join has 3 inputs",
        "SELECT 1 FROM r LEFT JOIN s USING (id) ORDER BY r.k + s.k LIMIT 1 | from an outer join"
      })
  void refusesAnyOtherQuery(String sql, String message) {
    assertThat(plot(sql, svg, 1), containsString(message));
    assertThat(Files.exists(svg), is(false));
  }

  @Test
  void doesNotOverwriteATable() {
    assertThat(plot("VALUES 1", folder.resolve("r.csv"), 2), containsString("ends in .svg"));
  }

  private static boolean holds(Stair.Area area, Stair.Cell cell) {
    return area.row() <= cell.row()
        && cell.row() < area.endRow()
        && area.column() <= cell.column()
        && cell.column() < area.endColumn();
  }

  private String plot(String sql, Path file, int status) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] args = {folder.toString(), "-c", sql, "--plot", file.toString()};
    int actual =
        Main.run(args, InputStream.nullInputStream(), OutputStream.nullOutputStream(), err);
    assertThat(err.toString(UTF_8), actual, is(status));
    return err.toString(UTF_8);
  }
}
