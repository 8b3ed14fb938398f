package dev.stairjoin.bench;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;

import dev.stairjoin.bench.data.Dataset;
import dev.stairjoin.bench.data.Datasets;
import dev.stairjoin.bench.data.Distribution;
import dev.stairjoin.bench.engine.Engine;
import dev.stairjoin.bench.engine.Query;
import dev.stairjoin.bench.measure.Options;
import dev.stairjoin.bench.measure.Rival;
import dev.stairjoin.bench.measure.WarmQuery;
import dev.stairjoin.bench.measure.Workbench;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class BenchTest {
  private static final Dataset SMALL = Datasets.pair(1000, Distribution.UNIFORM);
  private static final Query TOP =
      Query.top(100, "SELECT r.id, s.id, r.conf * s.conf AS score FROM r JOIN s ON r.k = s.k");

  private final StringWriter out = new StringWriter();
  @TempDir Path folder;

  @Test
  void enginesAgree() {
    int status = run("--scale=0.001", "--seconds=0", "top-1m", "threshold-high", "string-keys");
    assertThat(out.toString(), status, is(0));
    List<String> lines = out.toString().lines().skip(2).toList();
    assertThat(lines, hasSize(4));
    assertThat(lines, everyItem(matchesPattern(".*DuckDB.* agree +\\| [\\d.]+% [\\d.]+% .*")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE r SET conf = nextafter(conf, 0)",
        "UPDATE r SET id = id + 1",
        "DELETE FROM r WHERE id > 1"
      })
  void aWrongAnswerFailsTheRun(String damage) throws Exception {
    Options options = CommandLine.populateCommand(new Options(), "--seconds=0", "--no-naive");
    try (Workbench bench = new Workbench(options)) {
      Engine.execute(bench.connection(Engine.DUCKDB, SMALL), damage);
      WarmQuery top = new WarmQuery("top", SMALL, TOP, Rival.duckDb(1));
      assertThat(Bench.report(List.of(top), bench, new PrintWriter(out)), is(1));
    }
    assertThat(out.toString(), containsString("DIFFER"));
  }

  @Test
  void stockCalciteKeepsOnlyTheBestRows() throws Exception {
    try (var connection = Engine.CALCITE.connect(SMALL.write(folder, 1, 1));
        var plan = connection.createStatement().executeQuery("EXPLAIN PLAN FOR " + TOP.text(0))) {
      plan.next();
      assertThat(plan.getString(1), containsString("EnumerableLimitSort"));
    }
  }

  @Test
  void theSeedDecidesTheData() throws Exception {
    Path first = SMALL.write(folder.resolve("a"), 1, 7).resolve("r.csv");
    Path again = SMALL.write(folder.resolve("b"), 1, 7).resolve("r.csv");
    Path other = SMALL.write(folder.resolve("b"), 1, 8).resolve("r.csv");
    assertThat(Files.mismatch(first, again), is(-1L));
    assertThat(Files.mismatch(first, other) >= 0, is(true));
  }

  @Test
  void anAbsentPublicSetIsSkipped() {
    assertThat(run("--data", folder.toString(), "nl27k"), is(0));
    assertThat(out.toString(), containsString("skipped: no nl27k"));
  }

  @Test
  void anUnknownCaseIsWrongUsage() {
    assertThat(run("topp"), is(2));
    assertThat(out.toString(), containsString("No case starts with 'topp'"));
  }

  private int run(String... args) {
    PrintWriter writer = new PrintWriter(out);
    return new CommandLine(new Bench()).setOut(writer).setErr(writer).execute(args);
  }
}
