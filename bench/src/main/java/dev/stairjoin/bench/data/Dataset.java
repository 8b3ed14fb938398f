package dev.stairjoin.bench.data;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Tables that are loaded together.
 *
 * @param naiveScale the scale at which a naive plan builds the whole join in about a second
 * @param seedOffset added to the run's seed, for another draw of the same tables
 */
public record Dataset(String name, double naiveScale, int seedOffset, List<Table> tables) {
  Dataset(String name, double naiveScale, Table... tables) {
    this(name, naiveScale, 0, List.of(tables));
  }

  public Dataset reseeded(int offset) {
    return new Dataset(name, naiveScale, offset, tables);
  }

  public boolean isAvailable() {
    return tables.stream()
        .noneMatch(table -> table instanceof Table.Published p && !Files.exists(p.file()));
  }

  /** Returns a folder under {@code parent} with a file for each table, written unless it exists. */
  public Path write(Path parent, double scale, long runSeed) throws IOException {
    long seed = runSeed + seedOffset;
    Path folder = parent.resolve(name + "_scale" + scale + "_seed" + seed);
    if (Files.exists(folder)) {
      return folder;
    }
    // Renamed when whole, so that an interrupted run leaves nothing that looks reusable.
    Path partial = Files.createDirectories(Path.of(folder + ".partial"));
    for (Table table : tables) {
      try (Writer out = Files.newBufferedWriter(partial.resolve(table.fileName()))) {
        table.write(out, scale, seed);
      }
    }
    return Files.move(partial, folder);
  }
}
