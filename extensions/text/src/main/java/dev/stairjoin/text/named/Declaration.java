package dev.stairjoin.text.named;

import dev.stairjoin.text.extract.Extractor;
import dev.stairjoin.text.extract.RegexExtractor;
import java.util.List;
import java.util.Set;

/**
 * An extractor, and what is claimed for it. The claims take the place of its own.
 *
 * @param verbatim the fields whose values stand in the document, in some letter case
 */
public record Declaration(
    String name,
    Extractor extractor,
    double cost,
    double precision,
    double recall,
    List<String> hints,
    Set<String> verbatim) {

  public static Declaration ofPattern(String pattern) {
    return quoting(new RegexExtractor(pattern));
  }

  /** Declares an extractor all of whose values are pieces of the document. */
  static Declaration quoting(Extractor extractor) {
    return of(extractor, Set.copyOf(extractor.fields()));
  }

  static Declaration of(Extractor own, Set<String> verbatim) {
    return new Declaration(
        own.name(), own, own.cost(), own.precision(), own.recall(), own.hints(), verbatim);
  }

  public List<String> fields() {
    return extractor.fields();
  }

  public Declaration withPrecision(double value) {
    return new Declaration(name, extractor, cost, value, recall, hints, verbatim);
  }

  /** Returns the extractor with these claims. */
  public Extractor declared() {
    return new ForwardingExtractor(extractor) {
      @Override
      public String name() {
        return name;
      }

      @Override
      public double cost() {
        return cost;
      }

      @Override
      public double precision() {
        return precision;
      }

      @Override
      public double recall() {
        return recall;
      }

      @Override
      public List<String> hints() {
        return hints;
      }
    };
  }
}
