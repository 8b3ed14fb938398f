package dev.stairjoin.bench.match;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import de.siegmar.fastcsv.writer.CsvWriter;
import dev.stairjoin.match.record.Entry;
import dev.stairjoin.match.record.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times the whole {@code match} command, store included, on two sizes of generated places. */
final class Growth {
  private static final int SMALL = 50_000;
  private static final int LARGE = 500_000;
  private static final int MOST_TIMES = 15;

  private Growth() {}

  static void measure(Report report, long seed) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("stairjoin-bench-match");
    try {
      run(folder, new GeneratedSets(seed).places(10)); // The launcher builds on first use.
      report.table(
          "Places, in a 2 GB heap",
          "Seconds",
          "Times the first",
          "Target",
          "Merged pairs",
          "False");
      double first = 0;
      for (int size : List.of(SMALL, LARGE)) {
        double seconds = run(folder, new GeneratedSets(seed).places(size));
        first = size == SMALL ? seconds : first;
        List<String> pairs = Files.readAllLines(folder.resolve("pairs.csv"));
        long wrong =
            pairs.stream().skip(1).map(line -> line.split(",", -1)).filter(Growth::isWrong).count();
        String target =
            size == SMALL
                ? ""
                : report.target("at most " + MOST_TIMES, seconds <= MOST_TIMES * first);
        report.row(
            "%,d | %.1f | %.1f | %s | %,d | %,d",
            size, seconds, seconds / first, target, pairs.size() - 1, wrong);
      }
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private static boolean isWrong(String[] pair) {
    return !GeneratedSets.entity(pair[1]).equals(GeneratedSets.entity(pair[3]));
  }

  private static double run(Path folder, Trial trial) throws IOException, InterruptedException {
    Source places = trial.records().sources().get(0);
    try (CsvWriter csv = CsvWriter.builder().build(folder.resolve("places.csv"))) {
      csv.writeRecord(line("id", places.columns()));
      for (Entry entry : places.entries()) {
        csv.writeRecord(line(entry.id(), entry.values()));
      }
    }
    Path launcher = Path.of(System.getProperty("stairjoin.root", "."), "stairjoin");
    String store = places.entries().size() + ".db";
    ProcessBuilder command =
        new ProcessBuilder(
                launcher.toAbsolutePath().toString(),
                "match",
                "places.csv",
                "--store",
                store,
                "--output",
                "pairs.csv")
            .directory(folder.toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    command.environment().put("JAVA_OPTS", "-Xmx2g");
    long start = System.nanoTime();
    int status = command.start().waitFor();
    if (status != 0) {
      throw new IOException("stairjoin match exited with status " + status);
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private static List<String> line(String first, List<String> rest) {
    List<String> cells = new ArrayList<>(List.of(first));
    cells.addAll(rest);
    return cells;
  }
}
