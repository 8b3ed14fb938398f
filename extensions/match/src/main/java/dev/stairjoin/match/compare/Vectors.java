package dev.stairjoin.match.compare;

import dev.stairjoin.core.Parallel;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The rows as sets of hashed terms, compared by their cosine under IDF weights. */
final class Vectors {
  private static final int BITS = 20;

  private final int[][] terms;
  private final float[] squaredWeights = new float[1 << BITS];
  private final float[] norms;

  Vectors(Sheet sheet, IntFunction<IntStream> hashes) {
    terms = new int[sheet.size()][];
    norms = new float[sheet.size()];
    Parallel.ranges(
        0,
        sheet.size(),
        (from, to) -> {
          for (int row = from; row < to; row++) {
            terms[row] = hashes.apply(row).map(Vectors::slot).sorted().distinct().toArray();
          }
        });
    int[] counts = new int[1 << BITS];
    for (int row = 0; row < terms.length; row++) {
      if (sheet.isDistinct(row)) {
        Arrays.stream(terms[row]).forEach(term -> counts[term]++);
      }
    }
    for (int row = 0; row < terms.length; row++) {
      double sum = 0;
      for (int term : terms[row]) {
        if (squaredWeights[term] == 0) {
          squaredWeights[term] = (float) Math.pow(sheet.weight(counts[term]), 2);
        }
        sum += squaredWeights[term];
      }
      norms[row] = (float) Math.sqrt(sum);
    }
  }

  /** Hashes each run of three characters, with a space at either end of the text. */
  static IntStream trigrams(String text) {
    String padded = " " + text + " ";
    return IntStream.range(0, text.length())
        .map(i -> (padded.charAt(i) * 1021 + padded.charAt(i + 1)) * 1021 + padded.charAt(i + 2));
  }

  double cosine(int one, int other) {
    int[] first = terms[one];
    int[] second = terms[other];
    double sum = 0;
    int j = 0;
    for (int term : first) {
      while (j < second.length && second[j] < term) {
        j++;
      }
      if (j < second.length && second[j] == term) {
        sum += squaredWeights[term];
      }
    }
    return sum == 0 ? 0 : Math.min(1, sum / (norms[one] * norms[other]));
  }

  private static int slot(int hash) {
    return (hash * 0x9E3779B9) >>> (Integer.SIZE - BITS);
  }
}
