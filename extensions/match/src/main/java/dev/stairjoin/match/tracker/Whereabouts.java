package dev.stairjoin.match.tracker;

import dev.stairjoin.match.record.Attribute;
import dev.stairjoin.match.record.Records;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/**
 * Finds among a new run's records those that reviewers have seen. A verdict is about what they
 * read, so a subject is, by the first rule that fits:
 *
 * <ol>
 *   <li>the record with its id and its text;
 *   <li>a record with its text, which covers renumbered rows and a renamed file;
 *   <li>the record with its id, if no column that is compared has changed.
 * </ol>
 */
final class Whereabouts {
  private final Records records;
  private final Map<String, Integer> sources = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<Integer, Integer> found = new HashMap<>();
  private final BitSet taken = new BitSet();

  private Whereabouts(Records records) {
    this.records = records;
    records.sources().forEach(source -> sources.put(source.name(), sources.size()));
  }

  /** Returns the record of each subject that has one, by the subject's number. */
  static Map<Integer, Integer> of(List<Subject> subjects, Records records) {
    Whereabouts search = new Whereabouts(records);
    search.byId(subjects, (subject, r) -> subject.fingerprint().equals(records.fingerprint(r)));
    search.byText(subjects);
    search.byId(subjects, search::comparesAlike);
    return search.found;
  }

  private void byId(List<Subject> subjects, BiPredicate<Subject, Integer> fits) {
    for (Subject subject : subjects) {
      Integer source = sources.get(subject.source());
      if (source != null && !found.containsKey(subject.number())) {
        int record = records.find(source, subject.id()).orElse(-1);
        if (record >= 0 && !taken.get(record) && fits.test(subject, record)) {
          take(subject, record);
        }
      }
    }
  }

  private void byText(List<Subject> subjects) {
    Set<Integer> knownSources = new HashSet<>();
    Map<String, List<Subject>> lost = new HashMap<>();
    for (Subject subject : subjects) {
      knownSources.add(sources.get(subject.source()));
      if (!found.containsKey(subject.number())) {
        lost.computeIfAbsent(subject.fingerprint(), unused -> new ArrayList<>()).add(subject);
      }
    }
    if (lost.isEmpty()) {
      return;
    }
    for (int r = taken.nextClearBit(0); r < records.size(); r = taken.nextClearBit(r + 1)) {
      for (Subject subject : lost.getOrDefault(records.fingerprint(r), List.of())) {
        Integer source = sources.get(subject.source());
        boolean sameFile =
            source == null
                ? !knownSources.contains(records.source(r))
                : source == records.source(r);
        if (sameFile && !found.containsKey(subject.number())) {
          take(subject, r);
          break;
        }
      }
    }
  }

  /** A column that was added or dropped changes no record, as long as some other is left. */
  private boolean comparesAlike(Subject subject, int record) {
    int source = records.source(record);
    List<String> columns = records.sources().get(source).columns();
    List<String> values = records.entry(record).values();
    if (List.copyOf(subject.cells().values()).equals(values)) {
      return true; // Only the header has changed.
    }
    Map<String, String> before = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    before.putAll(subject.cells());
    boolean any = false;
    for (Attribute attribute : records.attributes()) {
      int position = attribute.positions().get(source);
      String old = position == Attribute.NONE ? null : before.get(columns.get(position));
      if (attribute.compared() && old != null) {
        if (!old.strip().equals(values.get(position).strip())) {
          return false;
        }
        any = true;
      }
    }
    return any;
  }

  private void take(Subject subject, int record) {
    found.put(subject.number(), record);
    taken.set(record);
  }
}
