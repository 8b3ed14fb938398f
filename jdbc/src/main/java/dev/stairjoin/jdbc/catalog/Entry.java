package dev.stairjoin.jdbc.catalog;

import org.apache.calcite.schema.Table;

/** What a name in the catalog stands for. */
public sealed interface Entry permits FileEntry, SetEntry, Entry.Memory, Entry.View {
  /** Returns the name as it was first spelled. */
  String name();

  /** Returns the word by which SHOW TABLES and messages call it. */
  String kind();

  /** A table made by CREATE TABLE. */
  record Memory(String name, StoredTable table) implements Entry {
    @Override
    public String kind() {
      return "table";
    }
  }

  /** A view made by CREATE VIEW. */
  record View(String name, Table table) implements Entry {
    @Override
    public String kind() {
      return "view";
    }
  }
}
