package dev.stairjoin.core.join;

import java.util.List;

/**
 * What one run of a two-input join did, on the cross product of its inputs in rank order. The first
 * input gives the rows of that grid, and the second its columns.
 *
 * @param cut the score that the stair stands for: the threshold, or that of the last result
 * @param edge the stair's outline. Each cell gives a row, and how many of its columns reach the
 *     cut.
 * @param explored the rounds or blocks, in the order of their visits
 * @param results an evenly spaced sample of the results, or all if they are few
 */
public record Stair(
    long rows,
    long columns,
    double cut,
    List<Cell> edge,
    List<Area> explored,
    List<Cell> results,
    long resultCount) {
  /** A pair of ranks, from 0. */
  public record Cell(int row, int column) {}

  /** The cells from one corner up to, but not including, the other. */
  public record Area(int row, int column, int endRow, int endColumn) {}
}
