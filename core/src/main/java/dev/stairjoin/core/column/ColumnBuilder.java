package dev.stairjoin.core.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Appends values to a column. For one thread at a time. */
public final class ColumnBuilder {
  /** The rows may hold few different strings, so their table starts no larger than this. */
  private static final int PRESIZED_STRINGS = 1 << 13;

  private final ColumnType type;
  private final int expectedRows;
  private final PackedStrings strings = new PackedStrings();
  private final StringIndex stringIndex;
  private final ObjectDictionary.Builder objects = new ObjectDictionary.Builder();

  /** Integers until one needs 64 bits, or dictionary entries. */
  private int[] ints = new int[0];

  private long @Nullable [] longs;
  private double[] doubles = new double[0];
  private long[] nulls = Nulls.NONE;
  private int size;

  public ColumnBuilder(ColumnType type) {
    this(type, 0);
  }

  /** Saves the copies of growing, if about so many rows will come. */
  public ColumnBuilder(ColumnType type, int expectedRows) {
    this.type = type;
    this.expectedRows = expectedRows;
    this.stringIndex =
        new StringIndex(
            strings, type == ColumnType.STRING ? Math.min(expectedRows, PRESIZED_STRINGS) : 0);
  }

  public int size() {
    return size;
  }

  /** Appends a value. A numeric column takes any {@link Number}. */
  public void add(@Nullable Object value) {
    if (value == null) {
      addNull();
      return;
    }
    switch (type) {
      case INT, LONG -> addLong(((Number) value).longValue());
      case DOUBLE -> addDouble(((Number) value).doubleValue());
      case STRING -> {
        byte[] text = ((String) value).getBytes(UTF_8);
        addUtf8(text, 0, text.length);
      }
      case OBJECT -> append(objects.intern(value));
    }
  }

  public void addLong(long value) {
    switch (type) {
      case INT -> append((long) Math.toIntExact(value));
      case LONG -> append(value);
      case DOUBLE -> addDouble((double) value);
      case STRING, OBJECT -> add(value);
    }
  }

  public void addDouble(double value) {
    if (type != ColumnType.DOUBLE) {
      add(value);
      return;
    }
    if (size == doubles.length) {
      doubles = Arrays.copyOf(doubles, nextCapacity());
    }
    doubles[size++] = value;
  }

  /** Appends {@code from <= i < to} of some integers, or for DOUBLE of the bits of some doubles. */
  public void addBits(ColumnType held, long[] bits, int from, int to) {
    for (int i = from; i < to; i++) {
      if (held == ColumnType.DOUBLE) {
        addDouble(Double.longBitsToDouble(bits[i]));
      } else {
        addLong(bits[i]);
      }
    }
  }

  /** Appends to a STRING column the valid UTF-8 in {@code from <= i < to}. */
  public void addUtf8(byte[] text, int from, int to) {
    append(stringIndex.intern(text, from, to));
  }

  public void addNull() {
    nulls = Nulls.set(nulls, size);
    if (type == ColumnType.DOUBLE) {
      addDouble(0);
    } else {
      append(0);
    }
  }

  /** Returns the rows so far, in constant time. Later additions do not show in the result. */
  public Column build() {
    return switch (type) {
      case INT, LONG ->
          longs == null
              ? new IntColumn(type, ints, size, nulls)
              : new LongColumn(longs, size, nulls);
      case DOUBLE -> new DoubleColumn(doubles, size, nulls);
      case STRING -> coded(new StringDictionary(strings.snapshot(), size));
      case OBJECT -> coded(objects.snapshot());
    };
  }

  private int nextCapacity() {
    return size < expectedRows ? expectedRows : Capacity.after(size);
  }

  private Column coded(Dictionary dictionary) {
    return new DictionaryColumn(new IntColumn(ColumnType.INT, ints, size, nulls), dictionary);
  }

  private void append(long value) {
    if (longs == null && value == (int) value) {
      if (size == ints.length) {
        ints = Arrays.copyOf(ints, nextCapacity());
      }
      ints[size++] = (int) value;
      return;
    }
    if (longs == null) {
      longs = Arrays.stream(ints).asLongStream().toArray();
      ints = new int[0];
    }
    if (size == longs.length) {
      longs = Arrays.copyOf(longs, nextCapacity());
    }
    longs[size++] = value;
  }
}
