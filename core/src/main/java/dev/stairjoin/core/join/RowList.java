package dev.stairjoin.core.join;

import dev.stairjoin.core.disk.Region;
import dev.stairjoin.core.disk.Scratch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rising row numbers. They take no memory while they are 0, 1, 2 and so on, and move to a temporary
 * file once they outgrow their share of the heap.
 */
final class RowList {
  private final Execution execution;
  private int size;

  /** So many rows at the start are their own index. */
  private int dense;

  /** The rows, or as many of the first as have been asked for in an array. */
  private int[] array = new int[0];

  private int filled;
  private @Nullable Scratch file;
  private @Nullable Region spilled;

  RowList(Execution execution) {
    this.execution = execution;
  }

  int size() {
    return size;
  }

  int get(int index) {
    if (index < dense) {
      return index;
    }
    return spilled == null ? array[index] : spilled.intAt((long) index - dense);
  }

  /** Whether no row has been left out so far, of so many. */
  boolean isAll(int rows) {
    return dense == rows;
  }

  /** Extends a list that {@link #isAll} to so many rows. */
  void addAllUpTo(int rows) {
    dense = rows;
    size = rows;
  }

  void add(int[] rows, int count) {
    if (count == 0) {
      return;
    }
    if (dense == size && rows[count - 1] == size + count - 1) {
      addAllUpTo(size + count);
    } else if (file == null && ((long) size + count) * Integer.BYTES <= execution.listBytes()) {
      fill(size + count);
      System.arraycopy(rows, 0, array, size, count);
      size += count;
      filled = size;
    } else {
      spill(rows, count);
    }
  }

  /** Returns an array that starts with the rows. The caller must know that they fit the heap. */
  int[] toArray() {
    fill(size);
    return array;
  }

  private void fill(int capacity) {
    if (array.length < capacity) {
      array =
          Arrays.copyOf(
              array, (int) Math.min(Integer.MAX_VALUE - 16, Math.max(capacity, 3L * filled / 2)));
    }
    for (; filled < size; filled++) {
      array[filled] = get(filled);
    }
  }

  private void spill(int[] rows, int count) {
    if (file == null) {
      file = execution.scratches().open();
      for (int i = dense; i < size; i++) {
        file.putInt(array[i]);
      }
      array = new int[0];
      filled = 0;
    }
    for (int i = 0; i < count; i++) {
      file.putInt(rows[i]);
    }
    size += count;
    spilled = file.region();
  }
}
