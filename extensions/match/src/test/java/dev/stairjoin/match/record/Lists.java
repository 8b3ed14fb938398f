package dev.stairjoin.match.record;

import java.util.ArrayList;
import java.util.List;

/** Writes small sources for tests. */
public final class Lists {
  private Lists() {}

  /** Takes each file as lines of cells between bars. The first column holds the ids. */
  public static Records records(String... files) {
    List<Source> sources = new ArrayList<>();
    for (String file : files) {
      List<List<String>> lines = file.lines().map(line -> List.of(line.split("\\|", -1))).toList();
      List<Entry> entries =
          lines.stream().skip(1).map(cells -> new Entry(cells.get(0), rest(cells))).toList();
      sources.add(new Source("file" + sources.size(), rest(lines.get(0)), entries));
    }
    return Records.of(sources, List.of());
  }

  /** Returns the pair of two ids, each of which only one source has. */
  public static Pair pair(Records records, String one, String other) {
    return Pair.of(record(records, one), record(records, other));
  }

  public static int record(Records records, String id) {
    int record = 0;
    while (!records.id(record).equals(id)) {
      record++;
    }
    return record;
  }

  private static List<String> rest(List<String> cells) {
    return cells.subList(1, cells.size());
  }
}
