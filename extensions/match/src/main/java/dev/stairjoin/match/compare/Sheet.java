package dev.stairjoin.match.compare;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.stairjoin.core.Parallel;
import dev.stairjoin.match.record.Kind;
import dev.stairjoin.match.record.Records;
import dev.stairjoin.storage.Progress;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The records as words, with how rare each is. Rows are in the order of their content, so nothing
 * computed from a sheet depends on ids or on the order in the files.
 */
public final class Sheet {
  /** A few records say little of what is rare, so counts are taken among this many more. */
  private static final int UNSEEN = 50;

  private final Records records;
  private final int[] recordOf;
  private final int[] rowOf;
  private final int[] sourceOf;
  private final List<Field> fields;
  private final Phrase[][] phrases;
  private final long[] signatures;

  /** The first row with each content. Copies of a record do not make its words less rare. */
  private final BitSet distinct = new BitSet();

  private final int population;

  public Sheet(Records records, Progress progress) {
    this.records = records;
    recordOf =
        IntStream.range(0, records.size())
            .boxed()
            .sorted(records.byContent())
            .mapToInt(Integer::intValue)
            .toArray();
    rowOf = new int[size()];
    IntStream.range(0, size()).forEach(row -> rowOf[recordOf[row]] = row);
    sourceOf = Arrays.stream(recordOf).map(records::source).toArray();
    fields = Field.of(records);
    phrases = new Phrase[fields.size()][];
    for (int from = 0; from < fields.size(); from += Parallel.CORES) {
      progress.update("Reading words", from, fields.size());
      int first = from;
      Parallel.each(
          Math.min(Parallel.CORES, fields.size() - from),
          f -> phrases[first + f] = parse(fields.get(first + f)));
    }
    signatures = IntStream.range(0, size()).mapToLong(this::sign).toArray();
    Set<Long> seen = new HashSet<>();
    IntStream.range(0, size()).filter(row -> seen.add(signatures[row])).forEach(distinct::set);
    population = distinct.cardinality() + UNSEEN;
    Parallel.each(fields.size(), f -> count(phrases[f]));
    progress.update("Reading words", 1, 1);
  }

  public int size() {
    return recordOf.length;
  }

  public int record(int row) {
    return recordOf[row];
  }

  public int row(int record) {
    return rowOf[record];
  }

  public int source(int row) {
    return sourceOf[row];
  }

  /** Returns a number that rows share if they have the same words in every field. */
  public long signature(int row) {
    return signatures[row];
  }

  /** Returns the number of records among which rarity is measured. */
  public int population() {
    return population;
  }

  /** Returns whether two rows are from the same one of several sources. */
  boolean shareSupplier(int one, int other) {
    return records.sources().size() > 1 && sourceOf[one] == sourceOf[other];
  }

  List<Field> fields() {
    return fields;
  }

  /** Returns the first field of a kind, or -1. */
  int find(Kind kind) {
    return Field.first(fields, kind);
  }

  Phrase phrase(int field, int row) {
    return phrases[field][row];
  }

  String text(int field, int row) {
    return fields.get(field).text(records, recordOf[row]);
  }

  boolean isDistinct(int row) {
    return distinct.get(row);
  }

  /** Returns whether a row has a word in any field but one. */
  boolean hasElsewhere(int row, int field, String word) {
    for (int f = 0; f < phrases.length; f++) {
      if (f != field && phrases[f][row].has(word)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the weight of what so many distinct records have. */
  double weight(int count) {
    return Math.log(1 + population / (count + 1.0));
  }

  /** Returns the surprise that a pair shares what so many records have, the pair among them. */
  double surprise(int count) {
    return Math.log(population / (Math.max(count, 2) - 1.7));
  }

  private Phrase[] parse(Field field) {
    Map<String, Word> words = new HashMap<>();
    Map<String, Phrase> known = new HashMap<>();
    Phrase[] column = new Phrase[size()];
    for (int row = 0; row < column.length; row++) {
      column[row] =
          known.computeIfAbsent(
              field.text(records, recordOf[row]),
              text -> {
                List<String> parts = Spelling.words(field.kind(), text);
                return new Phrase(
                    parts.stream()
                        .map(p -> words.computeIfAbsent(p, Word::new))
                        .toArray(Word[]::new),
                    parts.size() == 1 ? parts.get(0) : String.join("", parts));
              });
    }
    return column;
  }

  private long sign(int row) {
    Hasher hasher = Hashing.farmHashFingerprint64().newHasher();
    for (Phrase[] column : phrases) {
      hasher.putUnencodedChars(column[row].joined).putChar(' ');
    }
    return hasher.hash().asLong();
  }

  private void count(Phrase[] column) {
    Multiset<String> values = HashMultiset.create();
    distinct.stream()
        .forEach(
            row -> {
              values.add(column[row].joined);
              Arrays.stream(column[row].words).distinct().forEach(word -> word.count++);
            });
    for (Phrase phrase : column) {
      phrase.count = values.count(phrase.joined);
      for (Word word : phrase.words) {
        word.weight = (float) (weight(word.count) * Lexicon.weight(word.text));
      }
    }
  }
}
