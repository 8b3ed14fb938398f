package dev.stairjoin.match.command;

import dev.stairjoin.cli.spi.UsageException;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.match.store.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the files that a command will write, before it starts on its work. */
final class Targets {
  private final List<Path> taken;

  /** Takes the files that the command reads. */
  Targets(Location store, List<Path> inputs) {
    taken = new ArrayList<>(inputs);
    store.file().ifPresent(file -> add("--store", file));
  }

  /** Refuses a file that the command has another use for. Null stands for an option not given. */
  void add(String option, @Nullable Path file) {
    if (file == null) {
      return;
    }
    if (taken.stream().anyMatch(other -> isSame(file, other))) {
      throw new UsageException(
          "%s would overwrite %s, which this command also uses".formatted(option, file));
    }
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || !Files.isDirectory(folder)) {
      throw new StairjoinException("Cannot write " + file + ": its folder does not exist");
    }
    taken.add(file);
  }

  private static boolean isSame(Path one, Path other) {
    try {
      return Files.isSameFile(one.toAbsolutePath().normalize(), other.toAbsolutePath().normalize());
    } catch (IOException e) {
      return false; // One of them does not exist.
    }
  }
}
