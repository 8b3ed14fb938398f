package dev.stairjoin.core.input;

import java.util.Arrays;

/**
 * Tuples laid end to end in one array. Evaluating a batch in one loop saves a virtual call for each
 * tuple, and lets the cache misses of many tuples overlap.
 */
public final class Batch {
  private final int width;
  private int[] cells;
  private int size;

  public Batch(int width, int capacity) {
    this.width = width;
    this.cells = new int[width * capacity];
  }

  public int width() {
    return width;
  }

  /** Tuple {@code i} starts at {@code i * width()}. */
  public int[] cells() {
    return cells;
  }

  public int size() {
    return size;
  }

  /** Keeps the first {@code size} tuples, or makes room for that many. */
  public void resize(int size) {
    if (size * width > cells.length) {
      cells = Arrays.copyOf(cells, size * width);
    }
    this.size = size;
  }

  /** Copies a tuple out, and returns the array given. */
  public int[] get(int index, int[] tuple) {
    copy(cells, index * width, tuple, 0, width);
    return tuple;
  }

  /** Returns the row of one input in each tuple. */
  public int[] rows(int input) {
    int[] rows = new int[size];
    for (int i = 0; i < size; i++) {
      rows[i] = cells[i * width + input];
    }
    return rows;
  }

  /** Copies one tuple. For the usual few ints, this beats {@link System#arraycopy} and any loop. */
  public static void copy(int[] from, int start, int[] to, int offset, int width) {
    if (width == 3) {
      to[offset] = from[start];
      to[offset + 1] = from[start + 1];
      to[offset + 2] = from[start + 2];
    } else {
      System.arraycopy(from, start, to, offset, width);
    }
  }
}
