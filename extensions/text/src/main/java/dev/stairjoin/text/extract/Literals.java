package dev.stairjoin.text.extract;

import dev.stairjoin.text.corpus.Search;
import dev.stairjoin.text.corpus.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * What is certain of the text that a part of a pattern matches. Strings are in folded case, so this
 * holds under any case flag.
 *
 * @param whole whether the match is one of {@code starts}, which then equals {@code ends}
 * @param starts it starts with one of these
 * @param ends it ends with one of these
 * @param inside what else the document must match
 */
record Literals(boolean whole, List<String> starts, List<String> ends, Search inside) {
  /** Choices multiply along a sequence. Past this many, strings are required one by one. */
  private static final int MOST_CHOICES = 32;

  private static final List<String> NOTHING = List.of("");
  static final Literals EMPTY = new Literals(true, NOTHING, NOTHING, Search.EVERYTHING);
  static final Literals UNKNOWN = new Literals(false, NOTHING, NOTHING, Search.EVERYTHING);

  static Literals of(int character) {
    if (Character.getType(character) == Character.SURROGATE) {
      return UNKNOWN;
    }
    List<String> only = List.of(Words.fold(Character.toString(character)));
    return new Literals(true, only, only, Search.EVERYTHING);
  }

  static Literals either(List<Literals> branches) {
    if (branches.size() == 1) {
      return branches.get(0);
    }
    boolean plain =
        branches.stream().allMatch(each -> each.whole && each.inside.equals(Search.EVERYTHING));
    return new Literals(
        branches.stream().allMatch(Literals::whole),
        union(branches, Literals::starts),
        union(branches, Literals::ends),
        plain ? Search.EVERYTHING : Search.anyOf(branches.stream().map(Literals::search).toList()));
  }

  Literals then(Literals next) {
    Search both = Search.allOf(List.of(inside, next.inside));
    if (Math.min(ends.size(), next.starts.size()) > 1
        && ends.size() * next.starts.size() > MOST_CHOICES) {
      return new Literals(
          false, starts, next.ends, Search.allOf(List.of(both, any(ends), any(next.starts))));
    }
    List<String> joined = new ArrayList<>();
    ends.forEach(end -> next.starts.forEach(start -> joined.add(end + start)));
    return new Literals(
        whole && next.whole,
        whole ? joined : starts,
        next.whole ? joined : next.ends,
        whole || next.whole ? both : Search.allOf(List.of(both, any(joined))));
  }

  /** Once or more. */
  Literals repeated() {
    return new Literals(false, starts, ends, inside);
  }

  /** For a look-ahead or look-behind, which matches text but takes up none. */
  Literals nearby() {
    return new Literals(true, NOTHING, NOTHING, search());
  }

  Search search() {
    return Search.allOf(List.of(any(starts), inside, any(ends)));
  }

  private static List<String> union(List<Literals> all, Function<Literals, List<String>> part) {
    return all.stream().map(part).flatMap(List::stream).distinct().toList();
  }

  private static Search any(List<String> strings) {
    return strings.stream().anyMatch(String::isBlank)
        ? Search.EVERYTHING
        : Search.anyOf(strings.stream().map(Search::containing).toList());
  }
}
