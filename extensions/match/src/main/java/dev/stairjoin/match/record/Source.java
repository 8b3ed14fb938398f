package dev.stairjoin.match.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The records of one file. {@link Sources} reads and checks one.
 *
 * @param columns the file's columns, without that of the ids
 * @param entries records with distinct ids, in any order
 */
public record Source(String name, List<String> columns, List<Entry> entries) {
  private static final int FINGERPRINT_DIGITS = 32;
  private static final int SAMPLE = 2000;
  private static final int FEW = 20;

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
    List<String> some = values(column, entry -> hash(entry) % step == 0).toList();
    // That choice may miss a sparse column, or a file of many copies.
    return some.size() >= FEW ? some : values(column, all -> true).sorted().limit(SAMPLE).toList();
  }

  private Stream<String> values(int column, Predicate<Entry> chosen) {
    return entries.stream()
        .filter(chosen)
        .map(entry -> entry.values().get(column).strip())
        .filter(value -> !Words.of(value).isEmpty());
  }

  private static int hash(Entry entry) {
    return Hashing.murmur3_32_fixed().hashInt(entry.values().hashCode()).asInt();
  }
}
