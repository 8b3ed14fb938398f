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
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the term of every input, in one job. Footers may allow a {@link Shortcut}, and an input
 * that turns out not to suit its own is read whole in a second job.
 */
public final class Survey {
  /** Up to this many partial results go straight to the driver, and more are merged in a tree. */
  private static final int MOST_AT_DRIVER = 2000;

  private Survey() {}

  private record Part(LogicalPlan rows, Expression term, @Nullable Shortcut shortcut) {
    LogicalPlan plan() {
      List<NamedExpression> columns =
          List.of(
              Catalyst.named(Catalyst.cast(term, DataTypes.DoubleType), "approximate"),
              Catalyst.named(term, "exact"));
      return new Project(seq(columns), shortcut == null ? rows : shortcut.narrow(rows, term));
    }
  }

  /** Summarises each input. One that the score does not read has a constant for its term. */
  public static List<Summary> of(List<JoinInput> inputs, ScoreShape shape, Scans scans) {
    Map<Integer, Part> parts = new TreeMap<>();
    for (JoinInput input : inputs) {
      NamedExpression term = shape.term(parts.size());
      Shortcut shortcut =
          term instanceof Attribute column ? shortcut(input.source(), column, scans) : null;
      Expression value =
          term == null ? new Literal(0.0, DataTypes.DoubleType) : ScoreShape.valueOf(term);
      parts.put(parts.size(), new Part(input.source(), value, shortcut));
    }
    Map<Integer, Summary> summaries = run(parts, scans);
    Map<Integer, Part> again = new TreeMap<>();
    parts.forEach(
        (input, part) -> {
          Summary summary = summaries.getOrDefault(input, empty(part));
          if (part.shortcut != null && !part.shortcut.complete(summary)) {
            again.put(input, new Part(part.rows, part.term, null));
          }
        });
    summaries.keySet().removeAll(again.keySet());
    summaries.putAll(run(again, scans));
    List<Summary> all = new ArrayList<>();
    parts.forEach((input, part) -> all.add(summaries.getOrDefault(input, empty(part))));
    return all;
  }

  /** Whether a floor on a column would let a scan skip most of an input's row groups. */
  public static boolean isClustered(JoinInput input, Attribute column, Scans scans) {
    return shortcut(input.source(), column, scans) instanceof Middle;
  }

  private static @Nullable Shortcut shortcut(LogicalPlan rows, Attribute column, Scans scans) {
    Footers footers = Footers.of(rows, column, scans);
    Middle middle = Middle.of(footers);
    return middle != null ? middle : Heads.of(footers, rows, column.dataType());
  }

  private static Summary empty(Part part) {
    return new Summary(part.term.dataType(), Collections.emptyIterator(), 0, 0);
  }

  /** An input that has no partition gets no summary. */
  private static Map<Integer, Summary> run(Map<Integer, Part> parts, Scans scans) {
    List<JavaRDD<byte[]>> pieces = new ArrayList<>();
    parts.forEach((input, part) -> pieces.add(summarize(input, part, scans.rows(part.plan()))));
    return pieces.stream()
        .reduce(JavaRDD::union)
        .filter(all -> all.getNumPartitions() > 0)
        .map(all -> all.treeReduce(Survey::merge, all.getNumPartitions() > MOST_AT_DRIVER ? 2 : 1))
        .map(Survey::unpack)
        .orElseGet(HashMap::new);
  }

  private static JavaRDD<byte[]> summarize(int input, Part part, JavaRDD<InternalRow> terms) {
    DataType type = part.term.dataType();
    long most =
        part.shortcut == null
            ? Long.MAX_VALUE
            : part.shortcut.rowsPerPartition(terms.getNumPartitions());
    return terms.mapPartitionsWithIndex(
        (index, rows) ->
            List.of(pack(Map.of(input, new Summary(type, rows, most, index)))).iterator(),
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
