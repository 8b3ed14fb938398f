package dev.stairjoin.spark.run;

import static dev.stairjoin.spark.interop.Scala.seq;

import dev.stairjoin.spark.query.RankedQuery;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LeafNode;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.catalyst.plans.logical.statsEstimation.EstimationUtils;
import scala.Option;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;
import scala.math.BigInt;

/**
 * A ranked join in a logical plan. It is a leaf, so that the rules still to come leave the join
 * inside as it is: they are applied to each round's plan instead.
 */
public final class RankedJoinNode extends LogicalPlan implements LeafNode {
  private final Seq<Attribute> output;
  final RankedQuery query;
  final Settings settings;

  /** Catalyst copies a node by passing its {@link #productElement}s to a public constructor. */
  public RankedJoinNode(Seq<Attribute> output, RankedQuery query, Settings settings) {
    this.output = output;
    this.query = query;
    this.settings = settings;
  }

  @Override
  public Seq<Attribute> output() {
    return output;
  }

  @Override
  public Statistics computeStats() {
    Statistics whole = query.join().root().stats();
    if (!query.isTopK()) {
      return whole;
    }
    BigInt rows = BigInt.apply(query.limit());
    BigInt bytes = EstimationUtils.getOutputSize(output, rows, whole.attributeStats());
    return new Statistics(bytes, Option.apply(rows), whole.attributeStats(), false);
  }

  @Override
  public String simpleString(int maxFields) {
    return RankedJoinExec.name(query) + " " + query;
  }

  @Override
  public Seq<LogicalPlan> children() {
    return seq(List.of());
  }

  @Override
  public LogicalPlan withNewChildrenInternal(IndexedSeq<LogicalPlan> none) {
    return this;
  }

  @Override
  public int productArity() {
    return 3;
  }

  @Override
  public Object productElement(int index) {
    return List.of(output, query, settings).get(index);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof RankedJoinNode;
  }
}
