package dev.stairjoin.jdbc.call;

import dev.stairjoin.jdbc.spi.TableFunction;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The table functions of one connection. They are looked for when the first is called. */
public final class TableFunctions {
  private @Nullable List<TableFunction> loaded;

  synchronized @Nullable TableFunction find(String name) {
    if (loaded == null) {
      loaded =
          ServiceLoader.load(TableFunction.class, TableFunction.class.getClassLoader()).stream()
              .map(ServiceLoader.Provider::get)
              .toList();
    }
    return loaded.stream().filter(f -> f.name().equalsIgnoreCase(name)).findFirst().orElse(null);
  }

  /** Lets go of the functions, and so of all that they keep. */
  public synchronized void clear() {
    loaded = null;
  }
}
