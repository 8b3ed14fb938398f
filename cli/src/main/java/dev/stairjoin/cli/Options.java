package dev.stairjoin.cli;

import dev.stairjoin.cli.output.Format;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command's arguments, which picocli fills in. */
@Command(
    name = "stairjoin",
    customSynopsis = {
      "stairjoin [FILE|FOLDER]... [-c SQL | -f SCRIPT] [--format table|csv|json]",
      "       stairjoin COMMAND ..."
    },
    description = {
      "Runs SQL, and ranked joins above all, over CSV, TSV and Parquet files.",
      "With neither -c nor -f it reads standard input, or opens a shell on a terminal."
    },
    sortOptions = false,
    footer = "%nExit status: 0, 1 if a statement failed, 2 for wrong usage.")
final class Options {
  @Parameters(
      paramLabel = "FILE|FOLDER",
      description = "A file is a table named after its stem, or as in name=FILE.")
  List<String> sources = new ArrayList<>();

  @Option(names = "-c", paramLabel = "SQL", description = "Run these statements.")
  @Nullable String sql;

  @Option(names = "-f", paramLabel = "SCRIPT", description = "Run the statements in this file.")
  @Nullable Path script;

  @Option(names = "--format", paramLabel = "FORMAT", description = "table (default), csv or json.")
  Format format = Format.TABLE;

  @Option(
      names = "--plot",
      paramLabel = "FILE.svg",
      description = "Draw the stair of a ranked join of two tables.")
  @Nullable Path plot;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;
}
