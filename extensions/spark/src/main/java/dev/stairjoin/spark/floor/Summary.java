package dev.stairjoin.spark.floor;

import dev.stairjoin.core.column.ColumnStats;
import dev.stairjoin.core.join.TermRanges;
import dev.stairjoin.core.score.Range;
import dev.stairjoin.spark.interop.Catalyst;
import dev.stairjoin.spark.query.Operation;
import java.io.Serializable;
import java.util.Iterator;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SplittableRandom;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.math.Ordering;

/**
 * What one pass learns of an input's term. No value lies beyond the extremes, and a NULL is never
 * missed. Which end is the better one is known only after the proof, so there is a sketch of each.
 */
public final class Summary implements Serializable {
  private static final long serialVersionUID = 1L;

  private final DataType type;
  private final End high = new End(1);
  private final End low = new End(-1);
  private long rows;
  private long nulls;
  private boolean finite = true;
  private transient @Nullable Shortcut shortcut;

  /** Summarises up to so many rows of two columns: the term as a double, and as it is. */
  Summary(DataType type, Iterator<InternalRow> terms, long most, long seed) {
    this.type = type;
    Ordering<Object> ordering = Catalyst.ordering(type);
    boolean distinct = Operation.isDistinctAsDouble(type);
    SplittableRandom random = new SplittableRandom(seed);
    double above = Double.NEGATIVE_INFINITY;
    double below = Double.POSITIVE_INFINITY;
    while (rows < most && terms.hasNext()) {
      InternalRow row = terms.next();
      rows++;
      if (row.isNullAt(0)) {
        nulls++;
        continue;
      }
      double value = row.getDouble(0);
      long bits = random.nextLong();
      if (value < above && value > below && !Tail.isSampled(bits)) {
        continue;
      }
      finite &= Double.isFinite(value);
      if (high.add(value, bits, distinct)) {
        high.offer(row.get(1, type), ordering);
      }
      if (low.add(value, bits, distinct)) {
        low.offer(row.get(1, type), ordering);
      }
      above = high.tail.floor();
      below = -low.tail.floor();
    }
  }

  Summary merge(Summary other) {
    rows += other.rows;
    nulls += other.nulls;
    finite &= other.finite;
    high.addAll(other.high, Catalyst.ordering(type));
    low.addAll(other.low, Catalyst.ordering(type));
    return this;
  }

  /** Moves an extreme out to a value that the type holds exactly, if that lies beyond it. */
  void include(double value) {
    Object exact = Catalyst.cast(new Literal(value + 0.0, DataTypes.DoubleType), type).eval(null);
    high.offer(exact, Catalyst.ordering(type));
    low.offer(exact, Catalyst.ordering(type));
  }

  /** Takes the counts of the table of which a shortcut has read a part. */
  void standFor(long allValues, long allNulls, Shortcut taken) {
    nulls = allNulls;
    rows = Math.max(rows, allValues + allNulls);
    shortcut = taken;
  }

  /** Values of one end by their estimated depth, each multiplied by that end's sign. */
  NavigableMap<Long, Double> rungs(boolean greatest) {
    NavigableMap<Long, Double> rungs = end(greatest).tail.byDepth(rows - nulls);
    return shortcut == null ? rungs : shortcut.extend(rungs, end(greatest).sign);
  }

  /** How many rows there are. After a shortcut, it counts as if no filter applied. */
  public long rows() {
    return rows;
  }

  long nulls() {
    return nulls;
  }

  /** Whether no value is NaN or infinite. If one is, nothing but the counts can be relied on. */
  public boolean isFinite() {
    return finite;
  }

  public Range range() {
    return TermRanges.range(new ColumnStats(-low.reach, high.reach, nulls > 0, false));
  }

  End end(boolean greatest) {
    return greatest ? high : low;
  }

  /** The values near one extreme, each multiplied by a sign that makes it the greatest. */
  static final class End implements Serializable {
    private static final long serialVersionUID = 1L;

    final int sign;
    private final Tail tail = new Tail();
    private double reach = Double.NEGATIVE_INFINITY;
    private @Nullable Object extreme;

    End(int sign) {
      this.sign = sign;
    }

    /** The extreme in the term's own type. There must be a value other than NULL. */
    Object extreme() {
      return Objects.requireNonNull(extreme);
    }

    /** The extreme, multiplied by the sign. */
    double reach() {
      return reach;
    }

    /** Returns whether the value may be a new extreme. */
    private boolean add(double value, long random, boolean distinct) {
      double signed = sign * value;
      tail.add(signed, random);
      return signed > reach || (signed == reach && !distinct);
    }

    private void offer(Object value, Ordering<Object> ordering) {
      if (extreme == null || sign * ordering.compare(value, extreme) > 0) {
        extreme = value;
        reach = sign * Catalyst.toDouble(value);
      }
    }

    private void addAll(End other, Ordering<Object> ordering) {
      tail.addAll(other.tail);
      if (other.extreme != null) {
        offer(other.extreme, ordering);
      }
    }
  }
}
