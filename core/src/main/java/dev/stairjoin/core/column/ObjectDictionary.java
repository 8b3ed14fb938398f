package dev.stairjoin.core.column;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A dictionary of Java objects. Decimals keep their scale, but 1.0 and 1.00 share a code. */
final class ObjectDictionary extends Dictionary {
  /** A boxed value, its two map entries and its array slots. */
  private static final int ENTRY_BYTES = 128;

  private final Object[] values;
  private final int[] codes;
  private final int size;
  private final boolean hasAliases;

  /** Shared with the builder, so it may hold codes past {@link #size}. */
  private final Map<Object, Integer> codeByKey;

  private ObjectDictionary(Builder builder) {
    values = builder.values;
    codes = builder.codes;
    size = builder.entryByValue.size();
    codeByKey = builder.codeByKey;
    hasAliases = codeByKey.size() < size;
  }

  @Override
  ColumnType type() {
    return ColumnType.OBJECT;
  }

  @Override
  int size() {
    return size;
  }

  @Override
  Object value(int entry) {
    return values[entry];
  }

  @Override
  long bytes() {
    return (long) ENTRY_BYTES * size;
  }

  @Override
  boolean hasAliases() {
    return hasAliases;
  }

  @Override
  int code(int entry) {
    return codes[entry];
  }

  @Override
  int find(Dictionary other, int entry) {
    return find(other.value(entry));
  }

  int find(Object value) {
    int code = codeByKey.getOrDefault(key(value), -1);
    return code < size ? code : -1;
  }

  @Override
  int[] computeRanks() {
    Integer[] order = new Integer[size];
    Arrays.setAll(order, entry -> entry);
    Arrays.sort(order, this::compare);
    int[] ranks = new int[size];
    for (int i = 1; i < size; i++) {
      ranks[order[i]] = compare(order[i - 1], order[i]) == 0 ? ranks[order[i - 1]] : i;
    }
    return ranks;
  }

  @SuppressWarnings("unchecked")
  private int compare(int left, int right) {
    return ((Comparable<Object>) values[left]).compareTo(values[right]);
  }

  private static Object key(Object value) {
    return value instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : value;
  }

  /** Only appends, so that a snapshot can share its arrays. */
  static final class Builder {
    private final Map<Object, Integer> entryByValue = new HashMap<>();
    private final Map<Object, Integer> codeByKey = new ConcurrentHashMap<>();
    private Object[] values = new Object[8];
    private int[] codes = new int[8];

    int intern(Object value) {
      int next = entryByValue.size();
      Integer entry = entryByValue.putIfAbsent(value, next);
      if (entry != null) {
        return entry;
      }
      if (next == values.length) {
        values = Arrays.copyOf(values, Capacity.after(next));
        codes = Arrays.copyOf(codes, values.length);
      }
      Integer code = codeByKey.putIfAbsent(key(value), next);
      values[next] = value;
      codes[next] = code == null ? next : code;
      return next;
    }

    Dictionary snapshot() {
      return new ObjectDictionary(this);
    }
  }
}
