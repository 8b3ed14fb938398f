package dev.stairjoin.jdbc;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Sets;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A join that is split or spilled to fit a tiny limit gives the rows of the naive plan. */
class MemoryLimitTest {
  @TempDir static Path folder;
  private static Database naive;

  @BeforeAll
  static void writeTables() throws IOException, SQLException {
    SplittableRandom random = new SplittableRandom(1);
    for (String table : List.of("r", "s", "t")) {
      StringBuilder text = new StringBuilder("id,k,hot,name,conf\n");
      for (int id = 0; id < 3000; id++) {
        text.append(id).append(',').append(id % 50 == 7 ? "" : random.nextInt(2000)).append(',');
        text.append(id % (table.equals("r") ? 3 : 300) == 0 ? -1 : random.nextInt(3000));
        text.append(",n").append(random.nextInt(2500)).append(',');
        text.append(random.nextInt(1000) / 1000.0).append('\n');
      }
      Files.writeString(folder.resolve(table + ".csv"), text);
    }
    naive = new Database(folder + ";rewrite=false");
  }

  @AfterAll
  static void close() throws SQLException {
    naive.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          r JOIN s ON r.k = s.k
          r JOIN s ON r.hot = s.hot
          r JOIN s ON r.name = s.name AND r.id + s.id < 5000
          r JOIN s ON UPPER(r.name) = UPPER(s.name)
          r JOIN s ON r.k = s.k AND r.id % 2 = s.id % 2 AND r.id % 3 > 0
          r JOIN s ON r.k = s.k JOIN t ON s.k = t.k
          r JOIN s ON r.name = s.name JOIN t ON s.hot = t.k
          r LEFT JOIN s ON r.name = s.name
          r JOIN (SELECT * FROM s ORDER BY id LIMIT 2900) s ON r.name = s.name
          """)
  void wideningRunsInPasses(String from) throws SQLException {
    String select = "SELECT r.id, s.id, CONF() FROM " + from;
    String top = select + " ORDER BY CONF, r.id, s.id LIMIT 1500";
    String threshold = select + " CONFIDENCE THRESHOLD 0.05";
    try (Database db = new Database(folder + ";memory_limit=48KB;algorithm=widening")) {
      assertThat(db.rows(top), is(naive.rows(top)));
      assertThat(sorted(db.rows(threshold)), is(sorted(naive.rows(threshold))));
      assertThat(db.rows("EXPLAIN ANALYZE " + top), containsString("passes"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.hot = s.hot", "UPPER(r.name) = UPPER(s.name) AND s.id % 5 > 0"})
  void theSortedBufferSpills(String condition) throws SQLException {
    String sql =
        "SELECT r.id, s.id, CONF() FROM r JOIN s ON " + condition + " ORDER BY CONF, r.id, s.id";
    try (Database db =
        new Database(
            folder + ";memory_limit=1KB;algorithm=blocks;block_rows=2000;scan_rows=2000")) {
      assertThat(db.rows(sql), is(naive.rows(sql)));
      assertThat(db.rows("EXPLAIN ANALYZE " + sql), containsString("results spilled"));
    }
  }

  @Test
  void closingAResultClosesItsTemporaryFiles() throws IOException, SQLException {
    Path descriptors = Path.of("/proc/self/fd");
    assumeTrue(Files.isDirectory(descriptors), "This system does not list open files");
    try (Database db = new Database(folder + ";memory_limit=1KB;algorithm=blocks;block_rows=3000");
        Statement statement = db.connection.createStatement()) {
      Set<String> before = temporaryFiles(descriptors);
      try (ResultSet rows =
          statement.executeQuery("SELECT r.id FROM r JOIN s ON r.hot = s.hot ORDER BY CONF")) {
        assertThat(rows.next(), is(true));
        Set<String> opened = Sets.difference(temporaryFiles(descriptors), before);
        assertThat(opened, contains(endsWith("(deleted)")));
      }
      assertThat(Sets.difference(temporaryFiles(descriptors), before), is(empty()));
    }
  }

  private static Set<String> temporaryFiles(Path descriptors) throws IOException {
    Set<String> files = new HashSet<>();
    for (File descriptor : descriptors.toFile().listFiles()) {
      if (descriptor.exists()) {
        files.add(Files.readSymbolicLink(descriptor.toPath()).toString());
      }
    }
    files.removeIf(file -> !file.matches(".*/stairjoin\\d+\\.tmp.*"));
    return files;
  }

  private static List<String> sorted(String rows) {
    return Arrays.stream(rows.split("; ")).sorted().toList();
  }
}
