package dev.stairjoin.bench.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stairjoin.bench.engine.StockCalcite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * An example run by the launcher, against the same question put to stock Calcite in a fresh JVM.
 * Both are timed from the start of the process to its end.
 */
public record WholeProcess(
    String name, String folder, String script, String plainSql, double target) implements Case {
  private static final int RUNS = 5;

  @Override
  public List<Line> run(Workbench bench) throws Exception {
    Path root = Path.of(System.getProperty("stairjoin.root", ".")).toAbsolutePath();
    String launcher = root.resolve("stairjoin").toString();
    List<String> example =
        List.of(launcher, folder, "-f", folder + "/" + script, "--format", "csv");
    scores(root, example); // The launcher builds on first use.
    Timing ours = Timing.of(run -> scores(root, example), RUNS, 0);
    Line line = new Line(name).ours(ours);
    if (!bench.options.onlyStairjoin) {
      String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
      String classPath = System.getProperty("java.class.path");
      List<String> stock =
          List.of(java, "-cp", classPath, StockCalcite.class.getName(), folder, plainSql);
      Timing theirs = Timing.of(run -> scores(root, stock), RUNS, 0);
      line.against("Calcite", ours, theirs, target).check("Calcite", ours, theirs);
    }
    return List.of(line);
  }

  /** Runs a command that prints CSV, and returns its last column. */
  private static List<Double> scores(Path directory, List<String> command)
      throws IOException, InterruptedException {
    return lines(new ProcessBuilder(command).directory(directory.toFile())).stream()
        .map(row -> Double.valueOf(row.substring(row.lastIndexOf(',') + 1)))
        .toList();
  }

  /** Runs a command that prints CSV, and returns the lines below the header. */
  static List<String> lines(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(
          command.command().get(0) + " exited with status " + process.exitValue());
    }
    return output.lines().skip(1).toList();
  }
}
