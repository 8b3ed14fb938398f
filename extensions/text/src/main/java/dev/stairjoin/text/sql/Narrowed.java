package dev.stairjoin.text.sql;

import dev.stairjoin.jdbc.spi.Demand;
import dev.stairjoin.text.corpus.Document;
import dev.stairjoin.text.corpus.Search;
import dev.stairjoin.text.corpus.Words;
import dev.stairjoin.text.extract.Tuple;
import dev.stairjoin.text.named.Declaration;
import dev.stairjoin.text.named.ForwardingExtractor;
import dev.stairjoin.text.program.ProgramExtractor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An extractor that has been told of the query's constants.
 *
 * <p>A constant on a verbatim field is a search term: each document that supports a wanted tuple
 * contains it, so the others can be skipped with no loss of rows or of confidence. The unwanted
 * tuples are dropped, which makes the recall that of the wanted ones. Any other field may hold what
 * the document never spells out, so its constants only say where to look first.
 */
final class Narrowed extends ForwardingExtractor {
  private final Demand demand;
  private final List<String> columns;
  private final Set<String> verbatim;

  /** For each column, its place among the extractor's own fields. */
  private final List<Integer> places;

  /** Only a program's word is in doubt: patterns cannot help quoting. */
  private final boolean doubted;

  private long misquoted;

  /** Gives the extractor's tuples the order of {@code columns}, which the demand refers to. */
  Narrowed(Declaration declaration, List<String> columns, Demand demand) {
    super(declaration.declared());
    this.demand = demand;
    this.columns = columns;
    verbatim = declaration.verbatim();
    places = columns.stream().map(declaration.fields()::indexOf).toList();
    doubted = declaration.extractor() instanceof ProgramExtractor && !verbatim.isEmpty();
  }

  @Override
  public List<String> fields() {
    return columns;
  }

  /** What each document that can affect the result matches. */
  Search within() {
    return search(demand);
  }

  /** The constants that order the documents, but rule none out. */
  List<String> constantHints() {
    return hints(demand).distinct().toList();
  }

  /** How many tuples were dropped because a verbatim value was not in its document. */
  long misquoted() {
    return misquoted;
  }

  @Override
  public List<String> hints() {
    return Stream.concat(constantHints().stream(), super.hints().stream()).toList();
  }

  private Stream<String> hints(Demand part) {
    if (part instanceof Demand.Equal equal) {
      return equal.column() < columns.size()
              && !isVerbatim(equal.column())
              && !equal.text().isEmpty()
          ? Stream.of(equal.text())
          : Stream.of();
    }
    return parts(part).stream().flatMap(this::hints);
  }

  @Override
  public List<Tuple> extract(Document document, Runnable cancelCheck) {
    List<Tuple> found = super.extract(document, cancelCheck);
    String folded = doubted && !found.isEmpty() ? Words.fold(document.text()) : "";
    List<Tuple> wanted = new ArrayList<>();
    for (Tuple own : found) {
      Tuple tuple = inColumnOrder(own);
      if (doubted && !isQuoted(tuple, folded)) {
        misquoted++;
      } else if (meets(tuple, demand)) {
        wanted.add(tuple);
      }
    }
    return wanted;
  }

  private Tuple inColumnOrder(Tuple tuple) {
    if (columns.equals(super.fields())) {
      return tuple;
    }
    List<@Nullable String> values = new ArrayList<>();
    places.forEach(place -> values.add(tuple.values().get(place)));
    return new Tuple(values, tuple.confidence(), tuple.snippet());
  }

  /** Holding a program to its claim keeps a row the same with and without search terms. */
  private boolean isQuoted(Tuple tuple, String foldedText) {
    for (int column = 0; column < columns.size(); column++) {
      String value = tuple.values().get(column);
      if (isVerbatim(column) && value != null && !foldedText.contains(Words.fold(value.strip()))) {
        return false;
      }
    }
    return true;
  }

  private boolean meets(Tuple tuple, Demand part) {
    if (part instanceof Demand.Equal equal) {
      return !isVerbatim(equal.column())
          || value(tuple, equal.column()).filter(v -> v.strip().equals(equal.text())).isPresent();
    } else if (part instanceof Demand.Contains piece) {
      return !isVerbatim(piece.column())
          || value(tuple, piece.column())
              .filter(Search.containing(piece.text())::matches)
              .isPresent();
    }
    return part instanceof Demand.Any
        ? parts(part).stream().anyMatch(each -> meets(tuple, each))
        : parts(part).stream().allMatch(each -> meets(tuple, each));
  }

  private static Optional<String> value(Tuple tuple, int column) {
    return Optional.ofNullable(tuple.values().get(column));
  }

  private Search search(Demand part) {
    if (part instanceof Demand.Equal equal) {
      return Search.containing(isVerbatim(equal.column()) ? equal.text() : "");
    } else if (part instanceof Demand.Contains piece) {
      return Search.containing(isVerbatim(piece.column()) ? piece.text() : "");
    }
    List<Search> searches = parts(part).stream().map(this::search).toList();
    return part instanceof Demand.Any ? Search.anyOf(searches) : Search.allOf(searches);
  }

  private static List<Demand> parts(Demand part) {
    if (part instanceof Demand.All all) {
      return all.parts();
    }
    return part instanceof Demand.Any any ? any.parts() : List.of();
  }

  private boolean isVerbatim(int column) {
    return column < columns.size() && verbatim.contains(columns.get(column));
  }
}
