package dev.stairjoin.spark.run;

import static dev.stairjoin.spark.interop.Scala.seq;

import dev.stairjoin.spark.query.RankedQuery;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** A ranked join in a physical plan. Its jobs start when it is executed, and not before. */
public final class RankedJoinExec extends SparkPlan {
  private static final long serialVersionUID = 1L;

  private final Seq<Attribute> output;

  /** The operators above ship their whole subtree to executors, where these two are null. */
  private final transient RankedQuery query;

  private final transient Settings settings;
  private volatile String outcome = "";

  /** Catalyst copies a node by passing its {@link #productElement}s to a public constructor. */
  public RankedJoinExec(Seq<Attribute> output, RankedQuery query, Settings settings) {
    this.output = output;
    this.query = query;
    this.settings = settings;
  }

  static String name(RankedQuery query) {
    return query.isTopK() ? "StairjoinTopK" : "StairjoinThreshold";
  }

  @Override
  public RDD<InternalRow> doExecute() {
    Search search = new Search(query, settings, new Jobs(session()));
    RDD<InternalRow> results = search.run();
    outcome = " (" + search.outcome() + ")";
    log().info("{}", simpleString(Integer.MAX_VALUE));
    return results;
  }

  @Override
  public Seq<Attribute> output() {
    return output;
  }

  @Override
  public AttributeSet producedAttributes() {
    return outputSet();
  }

  @Override
  public String nodeName() {
    return query == null ? "Stairjoin" : name(query);
  }

  @Override
  public String simpleString(int maxFields) {
    return nodeName() + " " + query + outcome;
  }

  @Override
  public String verboseStringWithOperatorId() {
    return "%s\nArguments: %s%s\n".formatted(formattedNodeName(), query, outcome);
  }

  /** Scala narrows this method's type in a way that Java can match only with a raw type. */
  @Override
  @SuppressWarnings({"rawtypes", "unchecked"})
  public Seq innerChildren() {
    return seq(query == null ? List.of() : List.of(query.join().root()));
  }

  @Override
  public Seq<SparkPlan> children() {
    return seq(List.of());
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> none) {
    return this;
  }

  @Override
  public int productArity() {
    return 3;
  }

  @Override
  public Object productElement(int index) {
    return new Object[] {output, query, settings}[index];
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof RankedJoinExec;
  }
}
