package dev.stairjoin.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the packed archive as a user would, away from the checkout. */
class ArchiveTest {
  @TempDir Path home;

  @Test
  void runsThroughALinkWithNowhereToWrite() throws Exception {
    run("tar", "--strip-components=1", "-xzf", System.getProperty("archive"));
    Path link = Files.createSymbolicLink(home.resolve("link"), Path.of("bin/stairjoin"));
    String sql =
        "COPY (SELECT 7 AS k, 0.5 AS conf) TO 'p.parquet';"
            + " SELECT a.k, CONF() FROM READ_PARQUET('p.parquet') a TOP-K 1";
    assertThat(run(link.toString(), "--format", "csv", "-c", sql), is("k,conf\n7,0.5\n"));
    assertThat(
        run(link.toString(), "examples/sightings", "-f", "examples/sightings/top.sql"),
        allOf(containsString("Amara"), containsString("0.855")));
    run(link.toString(), "examples/sightings", "-f", "lib/training.sql");
    run(link.toString(), "match", "examples/hotels/alpha.csv", "--store", "s.db");
    assertThat(
        run(link.toString(), "s.db", "--format", "csv", "-c", "SELECT COUNT(*) n FROM records"),
        is("n\n28\n"));
    String search =
        "SELECT name FROM TABLE(EXTRACT_TEXT(source => 'articles', text_column => 'body',"
            + " pattern => 'Minister (?<name>\\w+)', precision => 0.5, strategy => 'query_generation')) TOP-K 1";
    assertThat(
        run(link.toString(), "examples/news", "--format", "csv", "-c", search), is("name\nAda\n"));
  }

  /** Returns standard output and standard error together. */
  private String run(String... command) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
    builder.environment().put("XDG_CACHE_HOME", home.resolve("LICENSE").toString());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(output, process.waitFor(), is(0));
    return output;
  }
}
