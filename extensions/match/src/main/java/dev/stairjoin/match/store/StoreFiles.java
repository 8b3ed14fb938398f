package dev.stairjoin.match.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Tells a store from a data file by its first bytes, whatever it is called. Every connection asks,
 * so this loads nothing of the store.
 */
public final class StoreFiles {
  private static final byte[] SQLITE_HEADER = "SQLite format 3\0".getBytes(UTF_8);

  /** Closing a file drops all of the process's locks on it, so these must not be looked into. */
  private static final List<Path> IN_USE = new ArrayList<>();

  private StoreFiles() {}

  /** Returns whether a text is meant as the address of a database. */
  public static boolean isUrl(String text) {
    return text.startsWith("jdbc:")
        || text.startsWith("postgres://")
        || text.startsWith("postgresql://");
  }

  public static synchronized boolean isSqlite(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try {
      if (IN_USE.contains(file.toRealPath())) {
        return true;
      }
      try (InputStream in = Files.newInputStream(file)) {
        return Arrays.equals(in.readNBytes(SQLITE_HEADER.length), SQLITE_HEADER);
      }
    } catch (IOException e) {
      return false; // Whoever reads it as a table says what is wrong.
    }
  }

  static synchronized void use(Path realPath) {
    IN_USE.add(realPath);
  }

  static synchronized void release(Path realPath) {
    IN_USE.remove(realPath);
  }
}
