package dev.stairjoin.core.blocks;

import dev.stairjoin.core.JoinFixture;
import dev.stairjoin.core.score.Score.Operator;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A region of live cells, and what it costs to cover in theory. */
record Stair(List<Integer> widths) {
  static Stair parse(String widths) {
    return new Stair(Arrays.stream(widths.split(" ")).map(Integer::valueOf).toList());
  }

  /** One row of {@code first} cells above {@code rows} rows of {@code width}. */
  static Stair hook(int first, int rows, int width) {
    return new Stair(IntStream.rangeClosed(0, rows).mapToObj(i -> i == 0 ? first : width).toList());
  }

  /** Draws stairs that bulge, sag or fall evenly. */
  static Stair random(Random random, int largest) {
    int columns = 1 + random.nextInt(largest);
    double curve = Math.exp(random.nextGaussian());
    return new Stair(
        random
            .doubles(1 + random.nextInt(largest))
            .mapToObj(x -> 1 + (int) (columns * Math.pow(x, curve)))
            .sorted(Comparator.reverseOrder())
            .toList());
  }

  /** A cross join whose scores all differ, and are positive on this stair alone. */
  JoinFixture join() {
    return new JoinFixture(Operator.ADD)
        .input(rows() + 3, row -> width(row) - 0.5 - row * 1e-4)
        .input(width(0) + 3, column -> -column * (1 + 1e-8));
  }

  int rows() {
    return widths.size();
  }

  int width(int row) {
    return row < rows() ? widths.get(row) : 0;
  }

  int area() {
    return widths.stream().mapToInt(width -> width).sum();
  }

  /** Any algorithm reads each live row, and one read meets at most {@code memory} partners. */
  long lowerBound(int memory) {
    return Math.max(rows() + width(0), (area() + memory - 1) / memory);
  }

  long threshold1Cost(int memory) {
    return rows() + tiles(memory, 1);
  }

  /** How many tiles of the given size have a live corner. */
  long tiles(int height, int length) {
    long tiles = 0;
    for (int row = 0; row < rows(); row += height) {
      tiles += (width(row) + length - 1) / length;
    }
    return tiles;
  }

  /** The cost of the best schedule that loads strips off either edge and scans past them. */
  long bestPeeling(int memory) {
    long[][] cost = new long[rows() + 1][width(0) + 1];
    int[] heights = new int[width(0)];
    for (int row = rows() - 1; row >= 0; row--) {
      for (int column = width(row) - 1; column >= 0; column--) {
        int across = width(row) - column;
        int down = ++heights[column];
        long best = Long.MAX_VALUE;
        for (int load = 1; load <= memory; load++) {
          if (load <= down) {
            best = Math.min(best, load + across + cost[row + load][column]);
          }
          if (load <= across) {
            best = Math.min(best, load + down + cost[row][column + load]);
          }
        }
        cost[row][column] = best;
      }
    }
    return cost[0][0];
  }
}
