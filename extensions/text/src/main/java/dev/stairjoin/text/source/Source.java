package dev.stairjoin.text.source;

import dev.stairjoin.jdbc.spi.Host;
import dev.stairjoin.jdbc.spi.Run;
import dev.stairjoin.storage.Options;
import dev.stairjoin.text.corpus.Document;
import java.util.function.BiConsumer;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.jspecify.annotations.Nullable;

/** The documents that a call names. Its {@link #label} tells it from any other. */
public sealed interface Source permits TableSource, FolderSource {
  /** Finds a table, or else a folder, and checks the arguments that go with it. */
  static Source of(String name, Options options, Host host) {
    Host.Input table = host.table(name);
    return table == null ? FolderSource.of(name, options, host) : TableSource.of(table, options);
  }

  String label();

  /** The type of the values by which the user knows the documents. */
  RelDataType idType(RelDataTypeFactory types);

  /** Whether reading it runs another extraction. */
  boolean isComputed();

  /** Passes on each document as it is now, with its id in Calcite's internal representation. */
  void read(Run run, BiConsumer<@Nullable Object, Document> each);
}
