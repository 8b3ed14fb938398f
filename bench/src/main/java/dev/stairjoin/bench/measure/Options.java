package dev.stairjoin.bench.measure;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The command-line options that say how to measure. */
public final class Options {
  @Option(names = "--scale", paramLabel = "F", description = "Multiplies the size of each table.")
  double scale = 1;

  @Option(names = "--seed", paramLabel = "N", description = "Seeds the generated data.")
  long seed = 1;

  @Option(
      names = "--keep",
      paramLabel = "DIR",
      description = "Keeps generated files here, and reuses them.")
  @Nullable Path keep;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description =
          "Repeats a query this long on DuckDB, and twice as long on Stairjoin (default: ${DEFAULT-VALUE}).")
  double seconds = 1;

  @Option(
      names = "--timeout",
      paramLabel = "S",
      description = "Gives up on one run of a query after this long (default: ${DEFAULT-VALUE}).")
  int timeout = 40;

  @Option(names = "--no-naive", description = "Leaves out rewrite=false and stock Calcite.")
  boolean noNaive;

  @Option(names = "--only-stairjoin", description = "Leaves out DuckDB as well.")
  boolean onlyStairjoin;

  public boolean isValid() {
    return scale > 0 && scale <= 100 && seconds >= 0 && timeout > 0;
  }

  public long seed() {
    return seed;
  }

  boolean runsNaive() {
    return !noNaive && !onlyStairjoin;
  }
}
