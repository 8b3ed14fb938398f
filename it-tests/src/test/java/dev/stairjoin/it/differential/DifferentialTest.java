package dev.stairjoin.it.differential;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.io.CleanupMode.ON_SUCCESS;

import dev.stairjoin.it.Report;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Puts random queries over random tables to the ranked plans, the naive plan and DuckDB.
 *
 * <p>{@code -Dstairjoin.seed} sets the first seed, and {@code -Dstairjoin.seeds} how many follow. A
 * failure prints its seed and a script that reproduces it.
 */
class DifferentialTest {
  private static final int FIRST_SEED = Integer.getInteger("stairjoin.seed", 1);
  private static final int QUERIES_PER_SEED = 12;

  /** Fewer queries than this say little about shares. */
  private static final int SAMPLE = 48;

  @TempDir(cleanup = ON_SUCCESS)
  private Path folder;

  @Test
  void smallTables() throws Exception {
    List<Report> reports = run(Integer.getInteger("stairjoin.seeds", 16), 6, 12, 20, 40);
    assertShare("were rewritten", reports, Report::fired, 70);
    assertShare("could stop early", reports, Report::mayStopEarly, 45);
  }

  /** Only these reach a second round of widening, a second page, and other threads. */
  @Test
  void largeTables() throws Exception {
    List<Report> reports =
        run(Integer.getInteger("stairjoin.seeds", 5), 2000, 8000, 200_000, 3000, 40_000);
    assertShare("were rewritten", reports, Report::fired, 70);
    assertShare("stopped early", reports, r -> r.fired() && r.rowsRead() < r.rowsAvailable(), 25);
  }

  private List<Report> run(int seeds, int... sizes) throws Exception {
    List<Report> reports = new ArrayList<>();
    List<Executable> failures = new ArrayList<>();
    for (int seed = FIRST_SEED; seed < FIRST_SEED + seeds; seed++) {
      Path files = Files.createDirectory(folder.resolve("seed" + seed));
      int rows = sizes[seed % sizes.length];
      try (Trial trial = new Trial(new Dice(seed), rows, files)) {
        for (int i = 0; i < QUERIES_PER_SEED / (rows > 100_000 ? 3 : 1); i++) {
          try {
            reports.add(trial.checkNextQuery());
          } catch (AssertionError e) {
            String message = "Seed %d, query %d: %s".formatted(seed, i, e.getMessage());
            failures.add(() -> fail(message, e.getCause()));
          }
        }
      }
    }
    assertAll(failures);
    return reports;
  }

  /** The comparison must not pass merely because the code under test never ran. */
  private static void assertShare(
      String what, List<Report> reports, Predicate<Report> test, int percent) {
    long count = reports.stream().filter(test).count();
    String summary = "%d of %d queries %s".formatted(count, reports.size(), what);
    System.out.println(summary);
    long floor = reports.size() < SAMPLE ? 1 : reports.size() * percent / 100;
    assertThat(summary, count, greaterThanOrEqualTo(floor));
  }
}
