package dev.stairjoin.core.join;

import dev.stairjoin.core.disk.Region;
import dev.stairjoin.core.disk.Scratch;

/** Chains the candidates of a prefix by the hash of their key, in a temporary file. */
final class DiskIndex {
  /** By bucket and by candidate: the next candidate plus one, or 0. */
  private final Region heads;

  private final Region links;
  private final long mask;

  DiskIndex(Prefix prefix, JoinKey key, Execution execution) {
    long buckets = Long.highestOneBit(prefix.count() | 1) * 2;
    Scratch file = execution.scratches().open();
    heads = file.allocate(buckets * Integer.BYTES);
    links = file.allocate((long) prefix.count() * Integer.BYTES);
    mask = buckets - 1;
    for (int i = prefix.count() - 1; i >= 0; i--) {
      execution.poll();
      long bucket = bucket(key.code(false, prefix.candidate(i)));
      links.setInt(i, heads.intAt(bucket));
      heads.setInt(bucket, i + 1);
    }
  }

  /** Returns the first candidate that may have a code, or -1. */
  int first(long code) {
    return heads.intAt(bucket(code)) - 1;
  }

  /** Returns the next candidate that may have the same code, or -1. */
  int next(int candidate) {
    return links.intAt(candidate) - 1;
  }

  private long bucket(long code) {
    return KeyIndex.scramble(code) & mask;
  }
}
