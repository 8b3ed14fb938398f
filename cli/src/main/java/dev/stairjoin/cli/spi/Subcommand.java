package dev.stairjoin.cli.spi;

import java.io.IOException;

/**
 * A command such as {@code stairjoin cache}, found by {@link java.util.ServiceLoader}. Its class
 * carries picocli's annotations, and {@code @Command} gives its name and description. It gets
 * {@code --help} and {@code --verbose} without declaring them.
 */
public interface Subcommand {
  /**
   * Runs once the arguments are filled in. A {@code StairjoinException} ends the process with its
   * message and status 1, and a {@link UsageException} with status 2.
   *
   * @throws IOException only if standard output cannot be written
   */
  void run(Console console) throws IOException;
}
