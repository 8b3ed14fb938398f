package dev.stairjoin.storage;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Makes the names in a file fit for a table. */
public final class ColumnNames {
  private ColumnNames() {}

  /** Returns trimmed names that differ in more than letter case. Names that do so already stay. */
  public static List<String> of(List<String> header) {
    Set<String> written = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String cell : header) {
      written.add(Spaces.trim(cell));
    }
    Set<String> used = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> names = new ArrayList<>();
    for (String cell : header) {
      String name = Spaces.trim(cell);
      if (name.isBlank() || !used.add(name)) {
        String base = name.isBlank() ? "column" + (names.size() + 1) : name;
        name = base;
        for (int copy = 2; !written.add(name); copy++) {
          name = base + "_" + copy;
        }
      }
      names.add(name);
    }
    return names;
  }
}
