package dev.stairjoin.cli;

import picocli.CommandLine.Option;

/** The options of the command and of every subcommand. */
final class CommonOptions {
  @Option(names = "--verbose", description = "Show the stack trace of an error.")
  boolean verbose;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;
}
