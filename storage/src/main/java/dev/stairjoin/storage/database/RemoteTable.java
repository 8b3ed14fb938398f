package dev.stairjoin.storage.database;

import java.util.List;

/**
 * A table of a database, as it was defined when it was looked up.
 *
 * @param key the columns that tell rows apart within a snapshot; empty if none do
 * @param rowCount the database's own estimate, or 0 if it has none
 */
public record RemoteTable(
    Database database,
    TableName name,
    List<RemoteColumn> columns,
    List<String> key,
    long rowCount) {

  /** The number of an extra column of text, which holds the key if there is one. */
  public int identityColumn() {
    return columns.size();
  }

  /** Returns the table's name for messages. */
  public String label() {
    return database.name() + "." + (name.schema() == null ? "" : name.schema() + ".") + name.name();
  }
}
