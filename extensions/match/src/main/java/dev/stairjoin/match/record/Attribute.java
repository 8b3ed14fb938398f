package dev.stairjoin.match.record;

import java.util.List;

/**
 * Columns of several sources that say the same thing.
 *
 * @param name the column's name in the first source that has it; distinct in any letter case
 * @param positions for each source, the column's place in {@link Source#columns}, or {@link #NONE}
 * @param compared whether the matcher looks at it
 */
public record Attribute(String name, List<Integer> positions, boolean compared) {
  public static final int NONE = -1;

  public Attribute {
    positions = List.copyOf(positions);
  }
}
