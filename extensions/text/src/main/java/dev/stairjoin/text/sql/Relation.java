package dev.stairjoin.text.sql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.jdbc.spi.Host;
import dev.stairjoin.jdbc.spi.Signature;
import dev.stairjoin.storage.Options;
import dev.stairjoin.text.extract.WordsExtractor;
import dev.stairjoin.text.named.Declaration;
import dev.stairjoin.text.named.Extractors;
import dev.stairjoin.text.optimizer.Strategy;
import dev.stairjoin.text.source.Source;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * The checked arguments of a call.
 *
 * @param candidates extractors with the same fields; several only with a {@code qualityWeight}
 * @param strategy null leaves it to the optimizer
 */
record Relation(
    Source source,
    @Nullable String pattern,
    List<Declaration> candidates,
    double recall,
    @Nullable Double qualityWeight,
    @Nullable Strategy strategy) {
  static final String ADAPTIVE = "adaptive";
  private static final List<String> OWN_COLUMNS = List.of("conf", "document", "snippet");

  static Relation of(Map<String, String> arguments, Extractors extractors, Host host) {
    Options options =
        new Options(
            ExtractText.NAME,
            arguments,
            "source",
            "text_column",
            "id_column",
            "files",
            "pattern",
            "extractor",
            "precision",
            "recall",
            "quality_weight",
            "strategy");
    String source = options.text("source");
    if (source == null || source.isBlank()) {
      throw new StairjoinException(ExtractText.NAME + " needs source => 'a table or a folder'");
    }
    Double recall = share(options, "recall", false);
    Double weight = share(options, "quality_weight", true);
    if (recall != null && weight != null) {
      throw new StairjoinException("give recall or quality_weight, not both");
    }
    List<Declaration> candidates = candidates(options, extractors, host);
    if (candidates.size() > 1 && weight == null) {
      throw new StairjoinException(
          "to choose among several extractors, give a quality_weight from 0 (cheapest) to 1 (best) in place of a recall");
    }
    return new Relation(
        Source.of(source, options, host),
        options.text("pattern"),
        candidates,
        requireNonNullElse(recall, 1.0),
        weight,
        strategy(options));
  }

  private static List<Declaration> candidates(Options options, Extractors extractors, Host host) {
    String pattern = options.text("pattern");
    String names = options.text("extractor");
    if ((pattern == null) == (names == null)) {
      throw new StairjoinException(
          ExtractText.NAME
              + " needs either pattern => 'a regular expression' or extractor => 'a name'"
              + (pattern == null ? "" : ", not both"));
    }
    List<Declaration> candidates =
        pattern != null
            ? List.of(Declaration.ofPattern(pattern))
            : Splitter.on(',')
                .trimResults()
                .splitToStream(requireNonNull(names))
                .map(name -> extractors.find(name, host.hasExternalAccess()))
                .toList();
    checkFields(candidates);
    Double precision = share(options, "precision", false);
    if (precision != null && candidates.size() > 1) {
      throw new StairjoinException(
          "precision goes with one extractor. Each of several declares its own");
    }
    return precision == null ? candidates : List.of(candidates.get(0).withPrecision(precision));
  }

  private static void checkFields(List<Declaration> candidates) {
    Declaration first = candidates.get(0);
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    taken.addAll(OWN_COLUMNS);
    for (String field : first.fields()) {
      if (!taken.add(field)) {
        throw new StairjoinException(
            "the result would have two columns named '"
                + field
                + "'. Rename the field of '"
                + first.name()
                + "'");
      }
    }
    for (Declaration other : candidates) {
      if (other.fields().size() != first.fields().size()
          || !other.fields().containsAll(first.fields())) {
        throw new StairjoinException(
            "extractors of one relation need the same fields, but '%s' has %s and '%s' has %s"
                .formatted(first.name(), first.fields(), other.name(), other.fields()));
      }
    }
  }

  private static @Nullable Double share(Options options, String name, boolean mayBeZero) {
    String text = options.text(name);
    if (text == null) {
      return null;
    }
    Double value = Doubles.tryParse(text);
    if (value == null || !(value <= 1 && (mayBeZero ? value >= 0 : value > 0))) {
      throw options.invalid(
          name, mayBeZero ? "a number from 0 to 1" : "a number above 0 and at most 1");
    }
    return value;
  }

  private static @Nullable Strategy strategy(Options options) {
    String[] labels =
        Stream.concat(Stream.of(ADAPTIVE), Stream.of(Strategy.values()).map(Strategy::label))
            .toArray(String[]::new);
    String label = options.choice("strategy", labels);
    return Stream.of(Strategy.values())
        .filter(each -> each.label().equals(label))
        .findFirst()
        .orElse(null);
  }

  List<String> fields() {
    return candidates.get(0).fields();
  }

  /** Whether it is a content summary, whose rows also say how many documents have the word. */
  boolean countsDocuments() {
    return candidates.stream().allMatch(each -> each.extractor() instanceof WordsExtractor);
  }

  Signature signature(RelDataTypeFactory types) {
    RelDataTypeFactory.Builder columns = types.builder();
    fields().forEach(field -> columns.add(field, SqlTypeName.VARCHAR).nullable(true));
    if (countsDocuments()) {
      columns.add("frequency", SqlTypeName.BIGINT);
    }
    columns.add("conf", SqlTypeName.DOUBLE);
    columns.add("document", source.idType(types)).nullable(true);
    columns.add("snippet", SqlTypeName.VARCHAR).nullable(true);
    List<?> extractors =
        candidates.stream().map(each -> List.of(each.name(), each.precision())).toList();
    return new Signature(
        columns.build(),
        Arrays.asList(source.label(), pattern, extractors, recall, qualityWeight, strategy));
  }
}
