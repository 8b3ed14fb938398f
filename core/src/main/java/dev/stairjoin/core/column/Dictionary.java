package dev.stairjoin.core.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list of values, numbered from 0. The <i>code</i> of an entry is the first entry with
 * an equal value. The two differ only for an alias, such as 1.00 after 1.0.
 */
abstract class Dictionary {
  private final Map<Dictionary, int[]> translations = new WeakHashMap<>(2);
  private volatile int @Nullable [] ranks;

  abstract ColumnType type();

  abstract int size();

  abstract Object value(int entry);

  /** Returns the text of an entry that is a string. */
  byte[] utf8(int entry) {
    return ((String) value(entry)).getBytes(UTF_8);
  }

  abstract long bytes();

  boolean hasAliases() {
    return false;
  }

  int code(int entry) {
    return entry;
  }

  /** Returns the code here of an entry of {@code other}, or -1. */
  abstract int find(Dictionary other, int entry);

  abstract int[] computeRanks();

  /** Returns a number for each entry, in the natural order of the values. */
  final int[] ranks() {
    int[] known = ranks;
    return known != null ? known : rankOnce();
  }

  private synchronized int[] rankOnce() {
    int[] known = ranks;
    if (known == null) {
      known = computeRanks();
      ranks = known;
    }
    return known;
  }

  /** Returns the {@link Recoder}'s memory for {@code target}, kept while both dictionaries live. */
  final int[] translation(Dictionary target) {
    synchronized (translations) {
      return translations.computeIfAbsent(target, unused -> new int[size()]);
    }
  }
}
