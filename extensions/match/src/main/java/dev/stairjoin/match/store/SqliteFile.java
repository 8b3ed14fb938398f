package dev.stairjoin.match.store;

import static java.util.Objects.requireNonNull;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.disk.Failures;
import dev.stairjoin.storage.DataFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/**
 * A store in a file. It keeps SQLite's rollback journal: with a write-ahead log, a copy of the file
 * could lack answers, and a read-only folder could not be opened.
 */
final class SqliteFile extends Location {
  /** Long enough for another process to write millions of records. */
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private static final int CACHE_KIB = 64 << 10;

  private final Path path;

  /** A new store is built here, so that a failure leaves no file behind. */
  private @Nullable Path draft;

  private @Nullable Path inUse;

  SqliteFile(Path path) {
    this.path = path;
  }

  @Override
  public Optional<Path> file() {
    return Optional.of(path);
  }

  @Override
  void allowNew() {
    if (Files.exists(path)) {
      return;
    }
    Path hidden = path.toAbsolutePath().resolveSibling(".stairjoin-" + UUID.randomUUID() + ".tmp");
    try {
      draft = Files.createFile(hidden);
    } catch (IOException e) {
      boolean hasFolder = Files.isDirectory(requireNonNull(hidden.getParent()));
      throw cannotCreate(hasFolder ? Failures.reason(e) : "its folder does not exist", e);
    }
    hidden.toFile().deleteOnExit();
    new File(hidden + "-journal").deleteOnExit();
  }

  @Override
  boolean isDraft() {
    return draft != null;
  }

  @Override
  void publish() {
    try {
      Files.move(requireNonNull(draft), path);
      draft = null;
    } catch (FileAlreadyExistsException e) {
      throw cannotCreate("another program has just made it. Run the command again", e);
    } catch (IOException e) {
      throw cannotCreate(Failures.reason(e), e);
    }
  }

  @Override
  void release() {
    if (inUse != null) {
      StoreFiles.release(inUse);
      inUse = null;
    }
    if (draft != null && draft.toFile().delete()) {
      draft = null;
    }
  }

  @Override
  Connection connect() throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    config.setBusyTimeout((int) PATIENCE.toMillis());
    config.setCacheSize(-CACHE_KIB);
    config.setGetGeneratedKeys(false);
    config.enforceForeignKeys(true);
    // As a URI, a name such as ":memory:" or "a?b" is only a name.
    Path file = draft == null ? existing() : draft;
    return JDBC.createConnection(JDBC.PREFIX + file.toUri(), config.toProperties());
  }

  private Path existing() {
    if (!Files.exists(path)) {
      throw new StairjoinException("There is no store " + path + ". stairjoin match makes one");
    }
    if (!Files.isRegularFile(path)) {
      throw new StairjoinException(path + " is not a store: it is not a regular file");
    }
    try {
      if (inUse == null) {
        inUse = path.toRealPath();
        StoreFiles.use(inUse);
      }
      return inUse;
    } catch (IOException e) {
      throw DataFiles.unreadable(path, e);
    }
  }

  /** The driver has already begun a transaction, of the kind that a reader needs. */
  @Override
  List<String> begin(boolean writing) {
    return writing ? List.of("COMMIT", "BEGIN IMMEDIATE") : List.of();
  }

  @Override
  String tablesQuery() {
    return "SELECT name FROM sqlite_master";
  }

  @Override
  StairjoinException error(SQLException failure) {
    String reason =
        switch (SQLiteErrorCode.getErrorCode(failure.getErrorCode())) {
          case SQLITE_NOTADB -> "it is another kind of file";
          case SQLITE_BUSY ->
              "another program has kept it locked for " + PATIENCE.toMinutes() + " minutes";
          case SQLITE_READONLY -> "it or its folder is read-only";
          case SQLITE_CORRUPT -> "the file is damaged";
          case SQLITE_FULL -> "the disk is full";
          default -> String.valueOf(failure.getMessage());
        };
    return new StairjoinException("Cannot use " + path + " as a store: " + reason, failure);
  }

  private StairjoinException cannotCreate(String reason, IOException cause) {
    return new StairjoinException("Cannot create the store " + path + ": " + reason, cause);
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
