package dev.stairjoin.jdbc.session;

import dev.stairjoin.rules.Warnings;
import java.sql.SQLWarning;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The warnings of one JDBC statement, each once. More may come while its rows are read. */
public final class StatementWarnings implements Warnings {
  private final Set<String> seen = new HashSet<>();
  private @Nullable SQLWarning first;

  @Override
  public synchronized void add(String message) {
    if (!seen.add(message)) {
      return;
    }
    if (first == null) {
      first = new SQLWarning(message);
    } else {
      first.setNextWarning(new SQLWarning(message));
    }
  }

  public synchronized @Nullable SQLWarning first() {
    return first;
  }

  public synchronized void clear() {
    seen.clear();
    first = null;
  }
}
