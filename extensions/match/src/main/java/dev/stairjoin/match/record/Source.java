package dev.stairjoin.match.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * The records of one file. {@link Sources} reads and checks one.
 *
 * @param columns the file's columns, without that of the ids
 * @param entries records with distinct ids, in any order
 */
public record Source(String name, List<String> columns, List<Entry> entries) {
  private static final int FINGERPRINT_DIGITS = 32;
  private static final int SAMPLE = 2000;

  public Source {
    columns = List.copyOf(columns);
    entries = List.copyOf(entries);
  }

  /**
   * Returns a digest of what a record says. It ignores the id, the order and letter case of the
   * columns, empty values and the spaces around a value.
   */
  public String fingerprint(Entry entry) {
    List<String> cells = new ArrayList<>();
    for (int c = 0; c < columns.size(); c++) {
      String value = entry.values().get(c).strip();
      if (!value.isEmpty()) {
        String column = columns.get(c).toLowerCase(Locale.ROOT);
        cells.add(column.length() + ":" + column + value.length() + ":" + value);
      }
    }
    Collections.sort(cells);
    return Hashing.sha256()
        .hashString(String.join("", cells), UTF_8)
        .toString()
        .substring(0, FINGERPRINT_DIGITS);
  }

  /** Returns the values of a column in some thousand records, chosen by content, less the empty. */
  public List<String> sample(int column) {
    int step = entries.size() / SAMPLE + 1;
    return entries.stream()
        .filter(
            entry ->
                Hashing.murmur3_32_fixed().hashInt(entry.values().hashCode()).asInt() % step == 0)
        .map(entry -> entry.values().get(column).strip())
        .filter(value -> !Words.of(value).isEmpty())
        .toList();
  }
}
