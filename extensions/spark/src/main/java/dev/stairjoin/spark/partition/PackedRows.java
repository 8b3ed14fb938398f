package dev.stairjoin.spark.partition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/** Copies of rows, end to end in pages, so that the collector has no object for each to trace. */
final class PackedRows {
  private static final int PAGE_BYTES = 1 << 16;

  private final List<byte[]> pages = new ArrayList<>();
  private byte[] page = new byte[0];
  private int used;

  /** For each row: its page, its start there, and its length. */
  private int[] places = new int[0];

  private int size;

  PackedRows() {
    pages.add(page);
  }

  void add(UnsafeRow row) {
    int length = row.getSizeInBytes();
    if (length > page.length - used) {
      page = new byte[Math.max(PAGE_BYTES, length)];
      pages.add(page);
      used = 0;
    }
    row.writeToMemory(page, (long) Platform.BYTE_ARRAY_OFFSET + used);
    if (3 * size == places.length) {
      places = Arrays.copyOf(places, 3 * (size + size / 2 + 16));
    }
    places[3 * size] = pages.size() - 1;
    places[3 * size + 1] = used;
    places[3 * size + 2] = length;
    used += length;
    size++;
  }

  int size() {
    return size;
  }

  void point(UnsafeRow view, int row) {
    long start = (long) Platform.BYTE_ARRAY_OFFSET + places[3 * row + 1];
    view.pointTo(pages.get(places[3 * row]), start, places[3 * row + 2]);
  }
}
