package dev.stairjoin.rules.physical;

import dev.stairjoin.core.disk.Scratches;
import dev.stairjoin.core.input.Source;
import dev.stairjoin.core.result.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.BiFunction;
import org.apache.calcite.linq4j.Enumerator;
import org.jspecify.annotations.Nullable;

/**
 * Enumerates a ranked join, and closes its sources and temporary files at the end or on a failure.
 * A caller that knows this class can read {@link #row} instead of {@link #current}, and nothing is
 * boxed.
 */
public final class JoinEnumerator implements Enumerator<@Nullable Object[]> {
  private final BiFunction<List<Source>, Scratches, Rows> opener;
  private final List<Source> sources = new ArrayList<>();
  private final Scratches files = new Scratches();
  private @Nullable Rows rows;
  private @Nullable Object @Nullable [] current;

  /** The opener adds each source to the list as it opens it. */
  JoinEnumerator(BiFunction<List<Source>, Scratches, Rows> opener) {
    this.opener = opener;
    reset();
  }

  public Rows row() {
    if (rows == null) {
      throw new NoSuchElementException();
    }
    return rows;
  }

  @Override
  public @Nullable Object[] current() {
    if (current == null) {
      current = row().toArray();
    }
    return current;
  }

  @Override
  public boolean moveNext() {
    current = null;
    boolean found = false;
    try {
      found = rows != null && rows.advance();
      return found;
    } finally {
      if (!found) {
        close();
      }
    }
  }

  @Override
  public void reset() {
    close();
    try {
      rows = opener.apply(sources, files);
    } finally {
      if (rows == null) {
        close();
      }
    }
  }

  @Override
  public void close() {
    if (rows != null) {
      rows.stop();
    }
    rows = null;
    files.close();
    sources.forEach(Source::close);
    sources.clear();
  }
}
