package dev.stairjoin.match.result;

import dev.stairjoin.jdbc.spi.TableSet;
import dev.stairjoin.jdbc.spi.TableSets;
import dev.stairjoin.match.store.StoreFiles;
import dev.stairjoin.storage.DataFiles;
import org.jspecify.annotations.Nullable;

/** Lets {@code stairjoin DB} and {@code jdbc:stairjoin:DB} open a store. */
public final class StoreTableSets implements TableSets {
  @Override
  public @Nullable TableSet open(String source) {
    return StoreFiles.isUrl(source) || StoreFiles.isSqlite(DataFiles.path(source))
        ? StoreTables.open(source)
        : null;
  }
}
