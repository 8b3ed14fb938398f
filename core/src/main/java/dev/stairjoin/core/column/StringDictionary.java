package dev.stairjoin.core.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A dictionary of different strings. Its hash table is built when a join first needs it. */
final class StringDictionary extends Dictionary {
  /** What a cached string takes beside its text: a reference, an object and an array header. */
  private static final int CACHED_BYTES = 48;

  /** A dictionary is worth caching from this many rows an entry. */
  private static final int ROWS_PER_CACHED = 16;

  private final PackedStrings strings;
  private final boolean caches;

  // Filled without locks: a lost write only means that a string is decoded again.
  private @Nullable String @Nullable [] cache;
  private volatile @Nullable StringIndex index;

  StringDictionary(PackedStrings strings, int rows) {
    this.strings = strings;
    this.caches = strings.size() <= rows / ROWS_PER_CACHED;
  }

  PackedStrings strings() {
    return strings;
  }

  @Override
  ColumnType type() {
    return ColumnType.STRING;
  }

  @Override
  int size() {
    return strings.size();
  }

  @Override
  Object value(int entry) {
    if (!caches) {
      return strings.get(entry);
    }
    @Nullable String[] decoded = cache;
    if (decoded == null) {
      decoded = new String[size()];
      cache = decoded;
    }
    String value = decoded[entry];
    if (value == null) {
      value = strings.get(entry);
      decoded[entry] = value;
    }
    return value;
  }

  @Override
  byte[] utf8(int entry) {
    return Arrays.copyOfRange(strings.page(entry), strings.start(entry), strings.end(entry));
  }

  @Override
  long bytes() {
    return caches ? 2 * strings.bytes() + (long) CACHED_BYTES * size() : strings.bytes();
  }

  @Override
  int find(Dictionary other, int entry) {
    if (other instanceof StringDictionary dictionary) {
      PackedStrings source = dictionary.strings;
      return index().find(source.page(entry), source.start(entry), source.end(entry));
    }
    if (other.value(entry) instanceof String value) {
      byte[] text = value.getBytes(UTF_8);
      return index().find(text, 0, text.length);
    }
    return -1;
  }

  @Override
  int[] computeRanks() {
    return StringRanks.of(strings);
  }

  private StringIndex index() {
    StringIndex known = index;
    return known != null ? known : indexOnce();
  }

  private synchronized StringIndex indexOnce() {
    StringIndex known = index;
    if (known == null) {
      known = new StringIndex(strings, size());
      index = known;
    }
    return known;
  }
}
