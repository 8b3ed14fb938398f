package dev.stairjoin.spark.run;

import static dev.stairjoin.spark.interop.Scala.seq;

import dev.stairjoin.spark.floor.Prefixes;
import dev.stairjoin.spark.partition.Partitioned;
import dev.stairjoin.spark.query.JoinInput;
import dev.stairjoin.spark.query.RankedQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.codegen.LazilyGeneratedOrdering;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** The join of the prefixes as they stand. Each floor is a filter that Spark pushes to its scan. */
final class Round {
  /** Past this many rows, a threshold that prunes little is left to Spark's generated code. */
  private static final long FEW_ROWS = 2_000_000;

  private static final long BROADCAST_ROWS = 100_000;
  private static final double SMALL_SHARE = 1.0 / 8;

  private final RankedQuery query;
  private final Jobs jobs;
  private final List<@Nullable Expression> floors = new ArrayList<>();
  private final @Nullable Partitioned partitioned;
  private final StringJoiner description = new StringJoiner(" and ");
  private final double share;
  private final boolean lopsided;
  private boolean empty;

  Round(RankedQuery query, Prefixes prefixes, Settings settings, Jobs jobs) {
    this.query = query;
    this.jobs = jobs;
    List<LogicalPlan> inputs = new ArrayList<>();
    long rows = 0;
    long allRows = 0;
    long largest = 0;
    for (int input = 0; input < prefixes.inputCount(); input++) {
      Expression floor = prefixes.floor(input);
      floors.add(floor);
      inputs.add(query.join().inputs().get(input).rows(floor, prefixes.shape().term(input)));
      empty |= prefixes.rows(input) == 0;
      rows += prefixes.rows(input);
      allRows += prefixes.allRows(input);
      largest = Math.max(largest, prefixes.allRows(input));
      description.add(
          floor == null
              ? String.format(Locale.ROOT, "all %,d rows", prefixes.allRows(input))
              : String.format(
                  Locale.ROOT,
                  "about %,d of %,d rows with %s",
                  prefixes.rows(input),
                  prefixes.allRows(input),
                  floor));
    }
    share = (double) rows / allRows;
    lopsided = allRows - largest <= BROADCAST_ROWS && largest > FEW_ROWS;
    partitioned =
        query.isTopK() || rows <= FEW_ROWS || (share <= 0.5 && !lopsided)
            ? Partitioned.of(query, prefixes, inputs, jobs.cores(), settings.taskMemory())
            : null;
  }

  /** Whether it is sure to have no result. */
  boolean isEmpty() {
    return empty;
  }

  boolean hasSameRowsAs(@Nullable Round other) {
    return other != null && floors.equals(other.floors);
  }

  /** About what share of all the inputs' rows it joins. */
  double share() {
    return share;
  }

  /** Whether it costs little next to the whole join. */
  boolean isSmall() {
    return share <= SMALL_SHARE;
  }

  /** Whether one input dwarfs the rest, so that even the whole join costs about one scan. */
  boolean isLopsided() {
    return lopsided;
  }

  /** All the results of a query with no limit. */
  RDD<InternalRow> all() {
    return partitioned != null ? partitioned.results(jobs::round) : jobs.round(withFloors()).rdd();
  }

  /** The first k results, in order. */
  List<InternalRow> best() {
    if (partitioned != null) {
      LazilyGeneratedOrdering order =
          new LazilyGeneratedOrdering(seq(query.order()), query.join().root().output());
      return partitioned.results(jobs::round).toJavaRDD().takeOrdered(query.limit(), order);
    }
    Literal limit = new Literal(query.limit(), DataTypes.IntegerType);
    Sort sorted = new Sort(seq(query.order()), true, withFloors(), Option.empty());
    LogicalPlan first = new GlobalLimit(limit, new LocalLimit(limit, sorted));
    return jobs.round(first).map(InternalRow::copy).collect();
  }

  private LogicalPlan withFloors() {
    List<LogicalPlan> inputs = new ArrayList<>();
    for (JoinInput input : query.join().inputs()) {
      inputs.add(input.rows(floors.get(inputs.size()), null));
    }
    return query.join().over(inputs);
  }

  @Override
  public String toString() {
    return (partitioned != null ? "ranked " : "Spark joined ") + description;
  }
}
