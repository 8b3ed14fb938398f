package dev.stairjoin.core.lineage;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** Lists of clause or event numbers. Formulas are too small and too many for streams. */
final class Indexes {
  private Indexes() {}

  static int[] all(int count) {
    int[] indexes = new int[count];
    for (int i = 0; i < count; i++) {
      indexes[i] = i;
    }
    return indexes;
  }

  static int[] where(int count, IntPredicate test) {
    int[] indexes = new int[count];
    int found = 0;
    for (int i = 0; i < count; i++) {
      if (test.test(i)) {
        indexes[found++] = i;
      }
    }
    return found == count ? indexes : Arrays.copyOf(indexes, found);
  }

  /** Returns for each label the positions that bear it, ascending. */
  static int[][] byLabel(int[] labels, int labelCount) {
    int[] sizes = new int[labelCount];
    for (int label : labels) {
      sizes[label]++;
    }
    int[][] groups = new int[labelCount][];
    for (int label = 0; label < labelCount; label++) {
      groups[label] = new int[sizes[label]];
    }
    for (int i = labels.length - 1; i >= 0; i--) {
      groups[labels[i]][--sizes[labels[i]]] = i;
    }
    return groups;
  }

  /** Folds a value into a hash, with the finalizer of SplitMix64. */
  static long mix(long hash, long value) {
    long z = hash + (value + 1) * 0x9e3779b97f4a7c15L;
    z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
