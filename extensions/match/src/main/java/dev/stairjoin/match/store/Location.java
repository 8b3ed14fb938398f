package dev.stairjoin.match.store;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.storage.DataFiles;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Where a store is, and what is particular to its kind of database. It prints no password. */
public abstract sealed class Location permits SqliteFile, PostgresUrl {
  private static final String SQLITE = "jdbc:sqlite:";

  /** Takes a file's name or a JDBC URL, and touches nothing. */
  public static Location of(String text) {
    if (text.startsWith(SQLITE)) {
      return new SqliteFile(DataFiles.path(text.substring(SQLITE.length())));
    }
    return StoreFiles.isUrl(text) ? new PostgresUrl(text) : new SqliteFile(DataFiles.path(text));
  }

  /** Returns the store's file, if it is one. */
  public abstract Optional<Path> file();

  abstract Connection connect() throws SQLException;

  /** Returns the statements that start a transaction. Writers wait for one another. */
  abstract List<String> begin(boolean writing);

  /** Returns a query for the names of the tables that a store must not be mixed with. */
  abstract String tablesQuery();

  abstract StairjoinException error(SQLException failure);

  /** Prepares for a store that may not exist yet. */
  void allowNew() {}

  /** Returns whether the database is a draft, which {@link #publish} has yet to put in place. */
  boolean isDraft() {
    return false;
  }

  void publish() {}

  /** Lets go of whatever the location holds, once no connection is open. */
  void release() {}
}
