package dev.stairjoin.spark.floor;

import static dev.stairjoin.spark.interop.Scala.seq;

import dev.stairjoin.spark.interop.Catalyst;
import dev.stairjoin.spark.query.JoinInput;
import dev.stairjoin.spark.query.ScoreShape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the term of every input, in one job. Footers may spare it the {@link Middle} of a table,
 * but the extremes always come from rows: only those reflect the query's filters.
 */
public final class Survey {
  /** Up to this many partial results go straight to the driver, and more are merged in a tree. */
  private static final int MOST_AT_DRIVER = 2000;

  private Survey() {}

  private record Part(LogicalPlan rows, Expression term, @Nullable Middle middle) {
    LogicalPlan plan() {
      List<NamedExpression> columns =
          List.of(
              Catalyst.named(Catalyst.cast(term, DataTypes.DoubleType), "approximate"),
              Catalyst.named(term, "exact"));
      return new Project(
          seq(columns), middle == null ? rows : new Filter(middle.outside(term), rows));
    }
  }

  /** Summarises each input. One that the score does not read has a constant for its term. */
  public static List<Summary> of(List<JoinInput> inputs, ScoreShape shape, Scans scans) {
    Map<Integer, Part> parts = new TreeMap<>();
    for (JoinInput input : inputs) {
      NamedExpression term = shape.term(parts.size());
      Middle middle =
          term instanceof Attribute column
              ? Middle.of(Footers.of(input.source(), column, scans))
              : null;
      Expression value =
          term == null ? new Literal(0.0, DataTypes.DoubleType) : ScoreShape.valueOf(term);
      parts.put(parts.size(), new Part(input.source(), value, middle));
    }
    Map<Integer, Summary> summaries = run(parts, scans);
    Map<Integer, Part> again = new TreeMap<>();
    parts.forEach(
        (input, part) -> {
          Summary summary = summaries.getOrDefault(input, empty(part));
          if (part.middle != null && !summary.surround(part.middle)) {
            again.put(input, new Part(part.rows, part.term, null));
          }
        });
    summaries.keySet().removeAll(again.keySet());
    summaries.putAll(run(again, scans));
    List<Summary> all = new ArrayList<>();
    parts.forEach((input, part) -> all.add(summaries.getOrDefault(input, empty(part))));
    return all;
  }

  private static Summary empty(Part part) {
    return new Summary(part.term.dataType(), Collections.emptyIterator(), 0);
  }

  /** An input that has no partition gets no summary. */
  private static Map<Integer, Summary> run(Map<Integer, Part> parts, Scans scans) {
    List<JavaRDD<byte[]>> pieces = new ArrayList<>();
    parts.forEach(
        (input, part) ->
            pieces.add(summarize(input, part.term.dataType(), scans.rows(part.plan()))));
    return pieces.stream()
        .reduce(JavaRDD::union)
        .filter(all -> all.getNumPartitions() > 0)
        .map(all -> all.treeReduce(Survey::merge, all.getNumPartitions() > MOST_AT_DRIVER ? 2 : 1))
        .map(Survey::unpack)
        .orElseGet(HashMap::new);
  }

  private static JavaRDD<byte[]> summarize(int input, DataType type, JavaRDD<InternalRow> terms) {
    return terms.mapPartitionsWithIndex(
        (index, rows) -> List.of(pack(Map.of(input, new Summary(type, rows, index)))).iterator(),
        false);
  }

  private static byte[] merge(byte[] a, byte[] b) {
    Map<Integer, Summary> both = unpack(a);
    unpack(b).forEach((input, summary) -> both.merge(input, summary, Summary::merge));
    return pack(both);
  }

  /** Bytes pass through any {@code spark.serializer}, even one that wants classes registered. */
  private static byte[] pack(Map<Integer, Summary> summaries) {
    return Utils.serialize(new HashMap<>(summaries));
  }

  private static Map<Integer, Summary> unpack(byte[] bytes) {
    return Utils.deserialize(bytes, Survey.class.getClassLoader());
  }
}
