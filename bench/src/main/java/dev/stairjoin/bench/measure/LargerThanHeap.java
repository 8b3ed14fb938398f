package dev.stairjoin.bench.measure;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.stairjoin.bench.data.Dataset;
import dev.stairjoin.bench.engine.FreshDuckDb;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Files far larger than the heap. Each figure is a whole process: the launcher with a heap of 256
 * MB and a cache folder of its own, or DuckDB in a fresh JVM with all the memory that it likes.
 */
public record LargerThanHeap(String name, Dataset dataset) implements Case {
  private static final String PAIRS = "SELECT r.id, s.id, r.conf * s.conf AS score FROM r JOIN s";
  private static final String EQUAL = PAIRS + " ON r.k = s.k";
  private static final String NEAR = PAIRS + " ON ABS(r.k - s.k) < 100";
  private static final String BEST = " ORDER BY score DESC, r.id, s.id LIMIT ";
  private static final String TOP_100 = EQUAL + BEST + 100;

  /** The rows of a result, as a set if the query has no order. */
  private record Digest(int rows, int hash, double leastScore) {}

  @Override
  public List<Line> run(Workbench bench) throws Exception {
    Path cache = Files.createTempDirectory("stairjoin-bench-cache");
    try {
      Path tenth = bench.folder(dataset, bench.options.scale / 10);
      ours(cache, tenth, "VALUES 1.0"); // The launcher builds on first use.
      Timing small = Timing.of(run -> ours(cache, tenth, TOP_100), 1, 0);
      Path folder = bench.folder(dataset, bench.options.scale);
      Timing first = Timing.of(run -> ours(cache, folder, TOP_100), 1, 0);
      Timing tenTimes = new Timing(10 * small.seconds(), small.answer());
      List<Line> lines = new ArrayList<>();
      lines.add(
          new Line(name + "-first").ours(first).against("10 tenths", first, tenTimes, 10 / 12.0));
      Later later = new Later(bench.options, cache, folder);
      lines.add(later.line(name + "-top-100", TOP_100));
      lines.add(later.line(name + "-threshold", EQUAL + " WHERE r.conf * s.conf >= 0.995"));
      lines.add(later.line(name + "-sorted", EQUAL + BEST + 100_000));
      lines.add(later.near(name + "-non-equality"));
      return lines;
    } finally {
      MoreFiles.deleteRecursively(cache, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  /** Processes that find the copies already built. */
  private record Later(Options options, Path cache, Path folder) {
    Line line(String name, String sql) throws Exception {
      Timing ours = Timing.of(run -> ours(cache, folder, sql), 3, 0);
      Line line = new Line(name).ours(ours);
      if (!options.onlyStairjoin) {
        Timing theirs = Timing.of(run -> duckDb(folder, sql), 1, 0);
        line.against("DuckDB", ours, theirs, 3).check("DuckDB", ours, theirs);
      }
      return line;
    }

    /** DuckDB cannot try every pair. No factor of a score is below it, so it is told our floor. */
    Line near(String name) throws Exception {
      Timing ours = Timing.of(run -> ours(cache, folder, NEAR + BEST + 100), 1, 0);
      Line line = new Line(name).ours(ours);
      if (!options.onlyStairjoin && ours.answer() instanceof Digest digest) {
        String sql =
            NEAR
                + " WHERE r.conf >= %1$s AND s.conf >= %1$s".formatted(digest.leastScore)
                + BEST
                + 100;
        line.check("DuckDB", ours, Timing.of(run -> duckDb(folder, sql), 1, 0));
      }
      return line;
    }
  }

  private static Digest ours(Path cache, Path folder, String sql) throws Exception {
    Path launcher =
        Path.of(System.getProperty("stairjoin.root", "."), "stairjoin").toAbsolutePath();
    ProcessBuilder process =
        new ProcessBuilder(launcher.toString(), folder.toString(), "--format", "csv", "-c", sql);
    process.environment().put("JAVA_OPTS", "-Xmx256m");
    process.environment().put("XDG_CACHE_HOME", cache.toString());
    return digest(process, sql);
  }

  private static Digest duckDb(Path folder, String sql) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    return digest(
        new ProcessBuilder(
            java, "-cp", classPath, FreshDuckDb.class.getName(), folder.toString(), sql),
        sql);
  }

  private static Digest digest(ProcessBuilder process, String sql) throws Exception {
    List<List<Double>> rows =
        WholeProcess.lines(process).stream()
            .map(line -> Arrays.stream(line.split(",")).map(Double::valueOf).toList())
            .toList();
    return new Digest(
        rows.size(),
        sql.contains("ORDER BY") ? rows.hashCode() : rows.stream().mapToInt(List::hashCode).sum(),
        rows.stream().mapToDouble(row -> row.get(row.size() - 1)).min().orElse(0));
  }
}
