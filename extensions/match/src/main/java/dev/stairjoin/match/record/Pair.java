package dev.stairjoin.match.record;

import static com.google.common.base.Preconditions.checkArgument;

/** Two records, by their numbers in {@link Records}. The left one is from no later a file. */
public record Pair(int left, int right) implements Comparable<Pair> {
  public Pair {
    checkArgument(left < right, "The left record must have the lower number");
  }

  /** Takes the records in either order. */
  public static Pair of(int one, int other) {
    return new Pair(Math.min(one, other), Math.max(one, other));
  }

  @Override
  public int compareTo(Pair other) {
    return left != other.left
        ? Integer.compare(left, other.left)
        : Integer.compare(right, other.right);
  }
}
