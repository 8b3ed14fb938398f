package dev.stairjoin.rules.lineage;

import java.util.List;

/**
 * A family of independent events, such as the rows of one table.
 *
 * @param key equal for two origins whose identities can be compared
 * @param name what LINEAGE() calls it
 * @param numbered for each column of a row's identity, whether it is a row number as opposed to a
 *     key's value; empty if the rows have no identity
 */
public record Origin(Object key, String name, List<Boolean> numbered) {
  public boolean hasIdentity() {
    return !numbered.isEmpty();
  }

  boolean isRowNumber() {
    return numbered.size() == 1 && numbered.get(0);
  }

  /** Returns one part of an identity as it follows the name. People count rows from 1. */
  public static String describe(Object part, boolean numbered, boolean first) {
    return (first ? "#" : ",") + (numbered ? (Object) (((Number) part).longValue() + 1) : part);
  }
}
