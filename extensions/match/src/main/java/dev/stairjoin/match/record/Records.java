package dev.stairjoin.match.record;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;

/**
 * The records of all sources, numbered from 0 by source and then by id, so that no number depends
 * on the order of the rows.
 */
public final class Records {
  /** Shorter ids come first, which puts numbers in their order. */
  private static final Comparator<Entry> BY_ID =
      Comparator.<Entry>comparingInt(entry -> entry.id().length()).thenComparing(Entry::id);

  private final List<Source> sources = new ArrayList<>();
  private final List<Attribute> attributes;
  private final int[] starts;
  private final int[] sourceOf;

  private Records(List<Source> given, List<String> on) {
    starts = new int[given.size() + 1];
    for (Source source : given) {
      starts[sources.size() + 1] = starts[sources.size()] + source.entries().size();
      List<Entry> sorted = source.entries().stream().sorted(BY_ID).toList();
      sources.add(new Source(source.name(), source.columns(), sorted));
    }
    sourceOf = new int[starts[given.size()]];
    for (int s = 0; s < given.size(); s++) {
      Arrays.fill(sourceOf, starts[s], starts[s + 1], s);
    }
    attributes = Alignment.of(sources, on);
  }

  /**
   * Aligns the sources' columns.
   *
   * @param on the columns to compare, or none for all; {@code name=title} gives one column's names
   *     in different files
   * @throws dev.stairjoin.core.StairjoinException if a column is missing
   */
  public static Records of(List<Source> sources, List<String> on) {
    return new Records(sources, on);
  }

  public int size() {
    return sourceOf.length;
  }

  public List<Source> sources() {
    return Collections.unmodifiableList(sources);
  }

  /** Returns every column of every source, once. */
  public List<Attribute> attributes() {
    return attributes;
  }

  /** Returns the place of a record's source in {@link #sources}. */
  public int source(int record) {
    return sourceOf[record];
  }

  public Entry entry(int record) {
    int source = sourceOf[record];
    return sources.get(source).entries().get(record - starts[source]);
  }

  public String id(int record) {
    return entry(record).id();
  }

  /** Returns the text as it was written, which is empty where the record has none. */
  public String value(int record, Attribute attribute) {
    int position = attribute.positions().get(sourceOf[record]);
    return position == Attribute.NONE ? "" : entry(record).values().get(position);
  }

  /**
   * Orders records by what they say, and only then by source and id. Ties are broken by this order,
   * since ids that are row numbers would bring the order of the rows back in.
   */
  public Comparator<Integer> byContent() {
    return (one, other) -> {
      for (Attribute attribute : attributes) {
        int order = value(one, attribute).compareTo(value(other, attribute));
        if (order != 0) {
          return order;
        }
      }
      return one.compareTo(other);
    };
  }

  /** Computes {@link Source#fingerprint}. */
  public String fingerprint(int record) {
    return sources.get(sourceOf[record]).fingerprint(entry(record));
  }

  /** Returns the number of the record with an id, if the source has one. */
  public OptionalInt find(int source, String id) {
    int place =
        Collections.binarySearch(sources.get(source).entries(), new Entry(id, List.of()), BY_ID);
    return place < 0 ? OptionalInt.empty() : OptionalInt.of(starts[source] + place);
  }
}
