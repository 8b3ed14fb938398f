package dev.stairjoin.spark.run;

import static dev.stairjoin.spark.interop.Scala.list;
import static dev.stairjoin.spark.interop.Scala.seq;

import dev.stairjoin.spark.floor.Survey;
import dev.stairjoin.spark.interop.Catalyst;
import dev.stairjoin.spark.query.JoinInput;
import dev.stairjoin.spark.query.JoinTree;
import dev.stairjoin.spark.query.RankedQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;

/**
 * Spots a join that Spark runs as one scan of a large input, whose keys it looks up in broadcast
 * tables and seldom finds. A single round costs as much, unless it can skip row groups.
 */
final class Lookups {
  /** A large input has this many times the bytes that Spark would broadcast. */
  private static final int LARGE = 4;

  private static final int TRIED_ROWS = 1024;

  private Lookups() {}

  static boolean areCheaper(RankedQuery query, Jobs jobs) {
    List<JoinInput> inputs = query.join().inputs();
    double small = (double) jobs.session().sessionState().conf().autoBroadcastJoinThreshold();
    int[] streamed =
        IntStream.range(0, inputs.size()).filter(i -> bytes(inputs.get(i)) > small).toArray();
    if (streamed.length != 1) {
      return false;
    }
    JoinInput large = inputs.get(streamed[0]);
    return bytes(large) > LARGE * small
        && findsFew(query.join(), large, jobs)
        && !(query.shapes().get(0).term(streamed[0]) instanceof Attribute term
            && Survey.isClustered(large, term, jobs));
  }

  private static double bytes(JoinInput input) {
    return input.rows(null, null).stats().sizeInBytes().toDouble();
  }

  /** Whether the first rows of the large input make under half as many pairs on their keys. */
  private static boolean findsFew(JoinTree join, JoinInput large, Jobs jobs) {
    List<InternalRow> first =
        jobs.rows(large.rows(null, null)).map(InternalRow::copy).take(TRIED_ROWS);
    List<LogicalPlan> inputs = new ArrayList<>();
    for (JoinInput input : join.inputs()) {
      inputs.add(
          input.equals(large)
              ? new LocalRelation(seq(large.output()), seq(first), false, Option.empty())
              : input.rows(null, null));
    }
    LogicalPlan pairs = new Project(seq(List.of()), onKeysAlone(join.over(inputs)));
    Literal enough = new Literal(TRIED_ROWS, DataTypes.IntegerType);
    return 2 * jobs.rows(new LocalLimit(enough, pairs)).count() < first.size();
  }

  /** A pair that another condition rejects has cost Spark its time all the same. */
  private static LogicalPlan onKeysAlone(LogicalPlan plan) {
    LogicalPlan below = plan.mapChildren(Lookups::onKeysAlone);
    if (!(below instanceof Join join)) {
      return below;
    }
    List<Expression> keys = new ArrayList<>(List.of(Literal.TrueLiteral()));
    for (Expression condition : list(join.expressions())) {
      Catalyst.conjuncts(condition).stream()
          .filter(part -> part instanceof EqualTo || part instanceof EqualNullSafe)
          .forEach(keys::add);
    }
    return new Join(
        join.left(),
        join.right(),
        join.joinType(),
        Option.apply(Catalyst.allOf(keys)),
        join.hint());
  }
}
