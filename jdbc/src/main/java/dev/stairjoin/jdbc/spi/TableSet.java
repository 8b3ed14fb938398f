package dev.stairjoin.jdbc.spi;

import dev.stairjoin.storage.LoadedTable;
import dev.stairjoin.storage.Progress;
import java.util.List;

/** Read-only tables that change together. They are loaded into memory, as files are. */
public interface TableSet extends AutoCloseable {
  /** Returns where the tables are, for people to read. It holds no password. */
  String location();

  List<String> names();

  /** Returns a number that changes whenever a table may have. Each statement asks for it. */
  long revision();

  /** Returns some of the tables, in the order of the names, all as they were at one moment. */
  List<LoadedTable> load(List<String> names, Progress progress);

  @Override
  void close();
}
