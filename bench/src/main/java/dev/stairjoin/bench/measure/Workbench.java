package dev.stairjoin.bench.measure;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.stairjoin.bench.data.Dataset;
import dev.stairjoin.bench.engine.Engine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files and connections of one dataset at a time, which neighbouring cases share. */
public final class Workbench implements AutoCloseable {
  final Options options;
  private final Path root;
  private final Map<Loaded, Connection> connections = new HashMap<>();
  private final Thread onInterrupt = new Thread(this::removeFiles);
  private @Nullable Dataset current;

  private record Loaded(Engine engine, Path folder) {}

  public Workbench(Options options) throws IOException {
    this.options = options;
    root =
        options.keep != null
            ? Files.createDirectories(options.keep)
            : Files.createTempDirectory("stairjoin-bench");
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  public Connection connection(Engine engine, Dataset dataset) throws IOException, SQLException {
    return connection(engine, dataset, options.scale);
  }

  Connection connection(Engine engine, Dataset dataset, double scale)
      throws IOException, SQLException {
    Loaded loaded = new Loaded(engine, folder(dataset, scale));
    Connection connection = connections.get(loaded);
    if (connection == null) {
      connection = engine.connect(loaded.folder);
      connections.put(loaded, connection);
    }
    return connection;
  }

  Path folder(Dataset dataset, double scale) throws IOException, SQLException {
    if (!dataset.equals(current)) {
      disconnect();
      if (options.keep == null) {
        MoreFiles.deleteDirectoryContents(root, RecursiveDeleteOption.ALLOW_INSECURE);
      }
      current = dataset;
    }
    return dataset.write(root, scale, options.seed);
  }

  /** Frees the loaded tables now, so that collecting them is not charged to a later query. */
  void disconnect() throws SQLException {
    for (Connection connection : connections.values()) {
      connection.close();
    }
    connections.clear();
    System.gc();
  }

  @Override
  public void close() throws SQLException {
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
    disconnect();
    removeFiles();
  }

  private void removeFiles() {
    if (options.keep == null) {
      try {
        MoreFiles.deleteRecursively(root, RecursiveDeleteOption.ALLOW_INSECURE);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
