package dev.stairjoin.core.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * An append-only list of strings as UTF-8, at four bytes of overhead each. A page holds a fixed
 * number of strings, so growing copies little text and the total may pass 2 GB.
 */
final class PackedStrings {
  private static final int PAGE_BITS = 10;
  private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;

  private byte[][] fullPages = new byte[0][];
  private byte[] lastPage = new byte[0];

  /** Whether a snapshot reads the last page, which then cannot be reused for the next. */
  private boolean lastPageShared;

  /** Where each string ends in its page. */
  private int[] ends = new int[0];

  private int size;
  private long textBytes;

  /** Returns the strings so far. It shares the arrays, whose used parts never change. */
  PackedStrings snapshot() {
    lastPageShared = true;
    PackedStrings copy = new PackedStrings();
    copy.fullPages = fullPages;
    copy.lastPage = lastPage;
    copy.ends = ends;
    copy.size = size;
    copy.textBytes = textBytes;
    return copy;
  }

  int size() {
    return size;
  }

  long bytes() {
    return textBytes + 4L * ends.length;
  }

  byte[] page(int index) {
    int page = index >>> PAGE_BITS;
    return page == size >>> PAGE_BITS ? lastPage : fullPages[page];
  }

  int start(int index) {
    return (index & PAGE_MASK) == 0 ? 0 : ends[index - 1];
  }

  int end(int index) {
    return ends[index];
  }

  String get(int index) {
    return new String(page(index), start(index), end(index) - start(index), UTF_8);
  }

  boolean matches(int index, byte[] text, int from, int to) {
    return Arrays.equals(page(index), start(index), end(index), text, from, to);
  }

  void add(byte[] text, int from, int to) {
    int length = to - from;
    int start = start(size);
    if (length > lastPage.length - start) {
      lastPage = Arrays.copyOf(lastPage, Capacity.after((long) start + length));
    }
    if (size == ends.length) {
      ends = Arrays.copyOf(ends, Capacity.after(size));
    }
    System.arraycopy(text, from, lastPage, start, length);
    ends[size] = start + length;
    textBytes += length;
    if ((size & PAGE_MASK) == PAGE_MASK) {
      closePage(size >>> PAGE_BITS, start + length);
    }
    size++;
  }

  /** Makes room for so many strings in all. */
  void reserve(int count) {
    ends = Arrays.copyOf(ends, Math.max(count, size));
  }

  private void closePage(int page, int used) {
    if (page == fullPages.length) {
      fullPages = Arrays.copyOf(fullPages, Capacity.after(page));
    }
    fullPages[page] = Arrays.copyOf(lastPage, used);
    if (lastPageShared) {
      lastPage = new byte[used];
      lastPageShared = false;
    }
  }
}
