package dev.stairjoin.match.model;

import dev.stairjoin.match.block.Batches;
import dev.stairjoin.match.block.Candidates;
import dev.stairjoin.match.compare.Aspect;
import dev.stairjoin.match.compare.Comparer;
import dev.stairjoin.match.compare.Likeness;
import dev.stairjoin.match.compare.Sheet;
import dev.stairjoin.storage.Progress;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Pairs of rows in order, with the outcome of each comparison, packed into two bytes. */
final class Evidence {
  static final int MISSING = -1;

  /** Levels are kept in steps of one part in this many. */
  static final int STEPS = 20;

  private static final double STEPS_PER_NAT = 4;

  private final Sheet sheet;
  private final Comparer comparer;
  private final int width;
  private final long[] pairs;
  private final byte[] levels;
  private final byte[] surprises;

  private Evidence(Sheet sheet, Comparer comparer, long[] pairs) {
    this.sheet = sheet;
    this.comparer = comparer;
    this.pairs = pairs;
    width = comparer.aspects().size();
    levels = new byte[Math.multiplyExact(pairs.length, width)];
    surprises = new byte[levels.length];
  }

  static Evidence of(Sheet sheet, Comparer comparer, long[] pairs, Progress progress) {
    Evidence evidence = new Evidence(sheet, comparer, pairs);
    Batches.run(
        "Comparing",
        pairs.length,
        progress,
        (from, to) -> IntStream.range(from, to).forEach(evidence::compare));
    return evidence;
  }

  /** Returns the evidence on other pairs, given in order. Only the new ones are compared. */
  Evidence on(long[] others) {
    Evidence evidence = new Evidence(sheet, comparer, others);
    for (int i = 0; i < others.length; i++) {
      int known = find(others[i]);
      if (known < 0) {
        evidence.compare(i);
      } else {
        System.arraycopy(levels, known * width, evidence.levels, i * width, width);
        System.arraycopy(surprises, known * width, evidence.surprises, i * width, width);
      }
    }
    return evidence;
  }

  /** Returns this evidence with that on more pairs, given in any order. */
  Evidence plus(LongStream more) {
    long[] added = more.filter(pair -> find(pair) < 0).toArray();
    return added.length == 0
        ? this
        : on(LongStream.concat(Arrays.stream(pairs), Arrays.stream(added)).sorted().toArray());
  }

  private void compare(int pair) {
    for (int c = 0; c < width; c++) {
      Likeness likeness = comparer.compare(c, first(pair), second(pair));
      levels[pair * width + c] =
          (byte) (likeness == null ? MISSING : Math.round(likeness.level() * STEPS));
      surprises[pair * width + c] =
          (byte)
              (likeness == null
                  ? 0
                  : Math.min(Byte.MAX_VALUE, likeness.surprise() * STEPS_PER_NAT));
    }
  }

  Sheet sheet() {
    return sheet;
  }

  List<Aspect> aspects() {
    return comparer.aspects();
  }

  int size() {
    return pairs.length;
  }

  /** Returns the place of the pair of two rows, which is negative if it is absent. */
  int find(int one, int other) {
    return find(Candidates.pack(one, other));
  }

  private int find(long packed) {
    return Arrays.binarySearch(pairs, packed);
  }

  int first(int pair) {
    return Candidates.first(pairs[pair]);
  }

  int second(int pair) {
    return Candidates.second(pairs[pair]);
  }

  boolean isWithinSource(int pair) {
    return sheet.source(first(pair)) == sheet.source(second(pair));
  }

  boolean isIdentical(int pair) {
    return comparer.areIdentical(first(pair), second(pair));
  }

  /** Returns the level times {@link #STEPS}, or {@link #MISSING}. */
  int level(int pair, int comparison) {
    return levels[pair * width + comparison];
  }

  double surprise(int pair, int comparison) {
    return surprises[pair * width + comparison] / STEPS_PER_NAT;
  }
}
