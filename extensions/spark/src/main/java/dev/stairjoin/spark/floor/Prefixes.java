package dev.stairjoin.spark.floor;

import dev.stairjoin.core.score.Monotonicity;
import dev.stairjoin.core.score.Monotonicity.Doubt;
import dev.stairjoin.core.score.Monotonicity.Finding;
import dev.stairjoin.core.score.Monotonicity.Proof;
import dev.stairjoin.core.widening.Frontier;
import dev.stairjoin.spark.interop.Catalyst;
import dev.stairjoin.spark.query.RankedQuery;
import dev.stairjoin.spark.query.Refusal;
import dev.stairjoin.spark.query.ScoreShape;
import dev.stairjoin.spark.query.Threshold;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.jspecify.annotations.Nullable;
import scala.math.Ordering;

/**
 * The prefixes of distributed inputs, for the core's widening to extend. Here that only lowers a
 * floor: rows move when a round runs. A corner is scored by the query's own expression, on the
 * driver, and compared in Spark's own order.
 */
public final class Prefixes implements Frontier {
  private final RankedQuery query;
  private final ScoreShape shape;
  private final List<Summary> summaries;

  /** By input, for those that the score reads. The others are always read whole. */
  private final Map<Integer, Ladder> ladders = new TreeMap<>();

  private final long[] depths;
  private final Expression formula;
  private final Ordering<Object> ordering;
  private Predicate<@Nullable Object> beatsCut = score -> true;

  /** Starts with empty prefixes, or refuses if the score is not monotone on these values. */
  public Prefixes(RankedQuery query, ScoreShape shape, List<Summary> summaries) {
    this.query = query;
    this.shape = shape;
    this.summaries = summaries;
    // Even a bare column needs this: Parquet's statistics pass over NaN, which Spark ranks highest.
    Refusal.unless(
        summaries.stream().allMatch(Summary::isFinite),
        "the score reads a value that is NaN or infinite");
    Finding finding =
        Monotonicity.analyze(
            shape.score(), summaries.stream().map(Summary::range).toList(), shape.constants());
    if (finding instanceof Doubt doubt) {
      throw new Refusal("the score " + doubt.reason());
    }
    for (Map.Entry<Integer, NamedExpression> term : shape.terms().entrySet()) {
      int input = term.getKey();
      boolean descending = ((Proof) finding).risesWith(input) == query.descending();
      Expression value = ScoreShape.valueOf(term.getValue());
      ladders.put(input, new Ladder(value, summaries.get(input), descending, query.nullsFirst()));
    }
    depths = new long[summaries.size()];
    formula = Catalyst.bind(shape.formula(), shape.columns());
    ordering = Catalyst.ordering(formula.dataType());
  }

  public ScoreShape shape() {
    return shape;
  }

  /** Notes the score of the k-th best result. A tie with it can win only on a further sort key. */
  public void cutAt(@Nullable Object last) {
    beatsCut = score -> beats(score, last, /* strictly= */ query.order().size() == 1);
  }

  private boolean beats(@Nullable Object score, @Nullable Object other, boolean strictly) {
    int lead;
    if (score == null || other == null) {
      lead = Boolean.compare(score == null, other == null) * (query.nullsFirst() ? 1 : -1);
    } else {
      lead = ordering.compare(score, other) * (query.descending() ? 1 : -1);
    }
    return strictly ? lead > 0 : lead >= 0;
  }

  /** The condition on an input's source that selects its prefix, or null if that is all of it. */
  public @Nullable Expression floor(int input) {
    Ladder ladder = ladders.get(input);
    return ladder == null ? null : ladder.floor(depths[input]);
  }

  /** About how many rows an input's prefix has. It is 0 only if there is none. */
  public long rows(int input) {
    Ladder ladder = ladders.get(input);
    return ladder == null ? allRows(input) : ladder.rows(depths[input]);
  }

  public long allRows(int input) {
    return summaries.get(input).rows();
  }

  @Override
  public int inputCount() {
    return depths.length;
  }

  @Override
  public long size(int input) {
    Ladder ladder = ladders.get(input);
    return ladder == null ? 0 : ladder.size();
  }

  @Override
  public long scanned(int input) {
    return depths[input];
  }

  @Override
  public boolean isExhausted(int input) {
    return depths[input] == size(input);
  }

  @Override
  public boolean isOpen(int input, long row) {
    Ladder own = Objects.requireNonNull(ladders.get(input));
    Object[] corner =
        ladders.values().stream().map(each -> each == own ? own.value(row) : each.top()).toArray();
    Object bound = formula.eval(new GenericInternalRow(corner));
    Threshold threshold = query.threshold();
    return beatsCut.test(bound)
        && (threshold == null || beats(bound, threshold.value(), threshold.strict()));
  }

  @Override
  public long fetch(int input, long rows) {
    return rows;
  }

  @Override
  public void scanTo(int input, long rows) {
    depths[input] = rows;
  }
}
