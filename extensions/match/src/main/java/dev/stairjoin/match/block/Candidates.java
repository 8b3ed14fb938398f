package dev.stairjoin.match.block;

import com.google.common.primitives.Ints;
import dev.stairjoin.match.compare.Keys;
import dev.stairjoin.match.compare.Sheet;
import dev.stairjoin.storage.Progress;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * Pairs each row with the few that share its rarest keys. The work for one row is bounded, so the
 * whole takes time in proportion to the rows.
 */
public final class Candidates {
  /** The most rows that one row chooses from each source. */
  private static final int NEIGHBOURS = 10;

  /** A row reads about this many entries of its blocks. */
  private static final int BUDGET = 1000;

  /** Of a larger block, a row reads only the part around itself. Rows are sorted by content. */
  private static final int WINDOW = 200;

  /** A neighbour must reach this share of the best score in its source. */
  private static final double SHARE = 0.15;

  /** Many copies of one record must not crowd out the rest. */
  private static final int COPIES = 3;

  private final Sheet sheet;
  private final Blocks blocks;
  private final int sources;
  private final boolean uniqueSources;

  private Candidates(Sheet sheet, Blocks blocks, int sources, boolean uniqueSources) {
    this.sheet = sheet;
    this.blocks = blocks;
    this.sources = sources;
    this.uniqueSources = uniqueSources;
  }

  /** Returns pairs of rows as {@link #pack} writes them, in order and each once. */
  public static long[] of(
      Sheet sheet, Keys keys, int sources, boolean uniqueSources, Progress progress) {
    Candidates candidates =
        new Candidates(sheet, new Blocks(keys, sheet.size(), progress), sources, uniqueSources);
    long[][] chosen = new long[sheet.size()][];
    Batches.run(
        "Finding similar records",
        sheet.size(),
        progress,
        (from, to) -> {
          float[] scores = new float[sheet.size()];
          for (int row = from; row < to; row++) {
            chosen[row] = candidates.choose(row, candidates.rank(row, scores));
          }
        });
    long[] pairs = Arrays.stream(chosen).flatMapToLong(Arrays::stream).toArray();
    Arrays.parallelSort(pairs);
    int count = 0;
    for (long pair : pairs) {
      if (count == 0 || pairs[count - 1] != pair) {
        pairs[count++] = pair;
      }
    }
    return Arrays.copyOf(pairs, count);
  }

  /** Writes two rows as one number, the lower in its high half. */
  public static long pack(int one, int other) {
    return ((long) Math.min(one, other) << Integer.SIZE) | Math.max(one, other);
  }

  public static int first(long pair) {
    return (int) (pair >>> Integer.SIZE);
  }

  public static int second(long pair) {
    return (int) pair;
  }

  /**
   * Returns score and row of each neighbour, ascending. {@code scores} is zero before and after.
   */
  private long[] rank(int row, float[] scores) {
    int[] met = new int[BUDGET + WINDOW];
    int count = 0;
    int read = 0;
    for (int[] block : blocks.of(row)) {
      int length = Math.min(block.length, WINDOW);
      int from =
          length == block.length
              ? 0
              : Ints.constrainToRange(
                  Arrays.binarySearch(block, row) - length / 2, 0, block.length - length);
      float weight = (float) Math.pow(Math.log((double) sheet.population() / block.length + 1), 2);
      for (int i = from; i < from + length; i++) {
        if (scores[block[i]] == 0) {
          met[count++] = block[i];
        }
        scores[block[i]] += weight;
      }
      read += length;
      if (read >= BUDGET) {
        break;
      }
    }
    return best(row, Arrays.copyOf(met, count), scores);
  }

  private long[] best(int row, int[] met, float[] scores) {
    float[] best = new float[sources];
    for (int other : met) {
      int source = sheet.source(other);
      if (other == row || (uniqueSources && source == sheet.source(row))) {
        scores[other] = -1;
      }
      best[source] = Math.max(best[source], scores[other]);
    }
    long[] kept = new long[met.length];
    int count = 0;
    for (int other : met) {
      if (scores[other] >= SHARE * best[sheet.source(other)]) {
        kept[count++] = ((long) Float.floatToIntBits(scores[other]) << Integer.SIZE) | other;
      }
      scores[other] = 0;
    }
    long[] ranked = Arrays.copyOf(kept, count);
    Arrays.sort(ranked);
    return ranked;
  }

  private long[] choose(int row, long[] ranked) {
    LongStream.Builder pairs = LongStream.builder();
    int[] taken = new int[sources];
    int copies = 0;
    long previous = 0;
    for (int i = ranked.length - 1; i >= 0; i--) {
      int other = second(ranked[i]);
      int source = sheet.source(other);
      copies = sheet.signature(other) == previous ? copies + 1 : 0;
      previous = sheet.signature(other);
      if (taken[source] < NEIGHBOURS && copies < COPIES) {
        taken[source]++;
        pairs.add(pack(row, other));
      }
    }
    return pairs.build().toArray();
  }
}
