package dev.stairjoin.match.record;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.stairjoin.core.StairjoinException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Decides which columns of different sources say the same thing: those that the user equates, then
 * those of one name, then those of one kind or with much the same words.
 */
final class Alignment {
  /** The likeness from which differently named columns are aligned. One kind alone reaches it. */
  private static final double ALIKE = 0.5;

  private final List<Source> sources;

  /** The positions of each attribute so far. */
  private final List<List<Integer>> groups = new ArrayList<>();

  private Alignment(List<Source> sources) {
    this.sources = sources;
  }

  static List<Attribute> of(List<Source> sources, List<String> on) {
    Alignment alignment = new Alignment(sources);
    on.forEach(alignment::equate);
    int chosen = alignment.groups.size();
    for (int s = 0; s < sources.size(); s++) {
      alignment.addRest(s, chosen);
    }
    List<Attribute> attributes = new ArrayList<>();
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (List<Integer> group : alignment.groups) {
      String name = alignment.name(group);
      while (!names.add(name)) {
        name += "_";
      }
      attributes.add(new Attribute(name, group, on.isEmpty() || attributes.size() < chosen));
    }
    alignment.check();
    return List.copyOf(attributes);
  }

  private void equate(String names) {
    List<Integer> group = new ArrayList<>();
    for (Source source : sources) {
      group.add(Headers.require(source.name(), source.columns(), names, "--on"));
    }
    if (!groups.contains(group)) {
      groups.add(group);
    }
  }

  /** Places the columns of a source that are not among the first {@code chosen} attributes. */
  private void addRest(int s, int chosen) {
    List<String> columns = sources.get(s).columns();
    List<Integer> rest = new ArrayList<>();
    for (int c = 0; c < columns.size(); c++) {
      int column = c;
      if (groups.subList(0, chosen).stream().noneMatch(group -> group.get(s) == column)) {
        open(s).stream()
            .filter(group -> Headers.same(name(group), columns.get(column)))
            .findFirst()
            .ifPresentOrElse(group -> group.set(s, column), () -> rest.add(column));
      }
    }
    if (!open(s).isEmpty()) {
      alignByContent(s, rest);
    }
    for (int column : rest) {
      List<Integer> group = new ArrayList<>(Collections.nCopies(sources.size(), Attribute.NONE));
      group.set(s, column);
      groups.add(group);
    }
  }

  /** Takes the most alike columns first, and removes each from {@code rest}. */
  private void alignByContent(int s, List<Integer> rest) {
    record Option(List<Integer> group, Integer column, double likeness) {}
    List<Content> contents = rest.stream().map(c -> Content.of(sources.get(s), c)).toList();
    List<Option> options = new ArrayList<>();
    for (List<Integer> group : open(s)) {
      Content known = Content.of(sources.get(first(group)), group.get(first(group)));
      for (int i = 0; i < rest.size(); i++) {
        options.add(new Option(group, rest.get(i), known.likeness(contents.get(i))));
      }
    }
    options.sort(Comparator.comparingDouble(Option::likeness).reversed());
    for (Option option : options) {
      if (option.likeness >= ALIKE
          && option.group.get(s) == Attribute.NONE
          && rest.remove(option.column)) {
        option.group.set(s, option.column);
      }
    }
  }

  private void check() {
    for (Source source : sources) {
      if (source.columns().isEmpty()) {
        throw new StairjoinException(source.name() + " has no column to compare besides its ids");
      }
    }
  }

  private List<List<Integer>> open(int s) {
    return groups.stream().filter(group -> group.get(s) == Attribute.NONE).toList();
  }

  private String name(List<Integer> group) {
    return sources.get(first(group)).columns().get(group.get(first(group)));
  }

  private static int first(List<Integer> group) {
    int s = 0;
    while (group.get(s) == Attribute.NONE) {
      s++;
    }
    return s;
  }

  /** What a sample shows of one column. */
  private record Content(Kind kind, Multiset<String> words, boolean mayName) {
    static Content of(Source source, int column) {
      List<String> sample = source.sample(column);
      Multiset<String> words = HashMultiset.create();
      sample.forEach(value -> words.addAll(Words.of(value)));
      Kind kind = Kind.of(source.columns().get(column), sample);
      return new Content(
          kind, words, kind == Kind.NAME || (kind == Kind.TEXT && isNameless(source)));
    }

    private static boolean isNameless(Source source) {
      return IntStream.range(0, source.columns().size())
          .mapToObj(c -> Kind.of(source.columns().get(c), source.sample(c)))
          .noneMatch(kind -> kind == Kind.NAME || kind == Kind.FAMILY_NAME);
    }

    /** Where no header says which column names the records, the first text left over does. */
    double likeness(Content other) {
      return Math.max(mayName && other.mayName ? ALIKE : 0, overlap(other));
    }

    private double overlap(Content other) {
      double shared = 0;
      for (Multiset.Entry<String> word : words.entrySet()) {
        double there = (double) other.words.count(word.getElement()) / (other.words.size() + 1);
        shared += Math.min((double) word.getCount() / words.size(), there);
      }
      if (kind == other.kind) {
        return shared + (kind.isBroad() ? ALIKE / 2 : ALIKE);
      }
      // Two headers that plainly mean different things overrule the words.
      return kind.isBroad() || other.kind.isBroad() ? 1.5 * shared : 0;
    }
  }
}
