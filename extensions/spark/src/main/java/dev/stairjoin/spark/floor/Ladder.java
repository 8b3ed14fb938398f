package dev.stairjoin.spark.floor;

import dev.stairjoin.spark.interop.Catalyst;
import java.util.NavigableMap;
import java.util.Objects;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for an input sorted best first, which nobody has sorted.
 *
 * <p>The prefix at a depth is the rows whose term is strictly better than the {@link #value} there.
 * So that value bounds every row left out, however far off the depth is. Strictness also suits
 * Parquet, whose filters tell -0.0 from 0.0 as Spark does not.
 *
 * <p>NULLs that rank first are in every prefix, and count for no depth.
 */
final class Ladder {
  private final Expression term;
  private final Summary summary;
  private final boolean descending;
  private final boolean nullsFirst;
  private final long values;
  private final NavigableMap<Long, Double> rungs;

  Ladder(Expression term, Summary summary, boolean descending, boolean nullsFirst) {
    this.term = term;
    this.summary = summary;
    this.descending = descending;
    this.nullsFirst = nullsFirst && summary.nulls() > 0;
    values = summary.rows() - summary.nulls();
    rungs = summary.rungs(descending);
    rungs.put(values - 1, Double.NEGATIVE_INFINITY);
    rungs.put(0L, Double.POSITIVE_INFINITY);
  }

  long size() {
    return nullsFirst ? values : summary.rows();
  }

  /** The term of the best row. */
  @Nullable Object top() {
    return nullsFirst ? null : value(0);
  }

  /** The term at about this depth, in its own type and within its true range. */
  @Nullable Object value(long depth) {
    if (depth >= values) {
      return null;
    }
    Summary.End best = summary.end(descending);
    Object worst = summary.end(!descending).extreme();
    double signed = Objects.requireNonNull(rungs.floorEntry(depth)).getValue();
    if (signed >= best.sign * Catalyst.toDouble(best.extreme())) {
      return best.extreme();
    }
    if (signed <= best.sign * Catalyst.toDouble(worst)) {
      return worst;
    }
    Literal between = new Literal(best.sign * signed, DataTypes.DoubleType);
    return Catalyst.cast(between, term.dataType()).eval(null);
  }

  /** The condition that selects a prefix, or null if that is the whole input. */
  @Nullable Expression floor(long depth) {
    if (depth >= size()) {
      return null;
    }
    Object value = value(depth);
    if (value == null) {
      return new IsNotNull(term);
    }
    Literal bound = new Literal(value, term.dataType());
    Expression better = descending ? new GreaterThan(term, bound) : new LessThan(term, bound);
    return nullsFirst ? new Or(new IsNull(term), better) : better;
  }

  /** About how many rows a prefix has. It is 0 only if there is none. */
  long rows(long depth) {
    if (depth >= size()) {
      return summary.rows();
    }
    long better = Objects.equals(value(depth), value(0)) ? 0 : Math.min(depth, values);
    return better + (nullsFirst ? summary.nulls() : 0);
  }
}
