package dev.stairjoin.match.record;

import java.util.List;

/**
 * One record of a source.
 *
 * @param values the text of each of {@link Source#columns}, empty where it is missing
 */
public record Entry(String id, List<String> values) {
  public Entry {
    values = List.copyOf(values);
  }
}
