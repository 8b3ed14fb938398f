package dev.stairjoin.spark.run;

import static dev.stairjoin.spark.interop.Scala.list;
import static dev.stairjoin.spark.interop.Scala.seq;

import dev.stairjoin.spark.floor.Scans;
import dev.stairjoin.spark.interop.Scala;
import dev.stairjoin.spark.query.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;
import org.apache.spark.sql.execution.datasources.v2.FileScan;

/**
 * Has Spark optimise and run the plans of one search.
 *
 * <p>A table's files are listed anew for each plan, and a file that came after the survey may hold
 * any value. So a round that would read one is refused.
 */
final class Jobs implements Scans {
  private static final ThreadLocal<Boolean> PLANNING = ThreadLocal.withInitial(() -> false);

  private final SparkSession session;
  private final Set<String> surveyed = new HashSet<>();

  Jobs(SparkSession session) {
    this.session = session;
  }

  /** Whether the plan being optimised on this thread is a search's own. */
  static boolean isPlanning() {
    return PLANNING.get();
  }

  @Override
  public SparkSession session() {
    return session;
  }

  int cores() {
    return session.sparkContext().defaultParallelism();
  }

  /** The rows of a plan, whatever files it reads. */
  @Override
  public JavaRDD<InternalRow> rows(LogicalPlan plan) {
    return prepare(plan).toRdd().toJavaRDD();
  }

  @Override
  public List<String> files(LogicalPlan plan) {
    return files(prepare(plan));
  }

  /** Notes the files of an input. It must come before any survey. */
  void noteFiles(LogicalPlan input) {
    if (input.exists(
        leaf -> leaf instanceof LogicalRelation || leaf instanceof DataSourceV2Relation)) {
      surveyed.addAll(files(input));
    }
  }

  /** The rows of a plan, whose files are checked once they are settled. */
  JavaRDD<InternalRow> round(LogicalPlan plan) {
    QueryExecution execution = prepare(plan);
    JavaRDD<InternalRow> rows = execution.toRdd().toJavaRDD();
    Refusal.unless(
        surveyed.containsAll(files(execution)), "an input gained files during the query");
    return rows;
  }

  RDD<InternalRow> distribute(List<InternalRow> rows) {
    return session.sparkContext().parallelize(seq(rows), 1, Scala.ROW);
  }

  private QueryExecution prepare(LogicalPlan plan) {
    // It is part of an optimised plan, in which the analyser would reject some of what it finds.
    plan.setAnalyzed();
    QueryExecution execution =
        session.sessionState().executePlan(plan, CommandExecutionMode.SKIP());
    PLANNING.set(true);
    try {
      execution.assertOptimized();
    } finally {
      PLANNING.remove();
    }
    return execution;
  }

  private static List<String> files(QueryExecution execution) {
    List<String> files = new ArrayList<>();
    for (LogicalPlan leaf : list(execution.optimizedPlan().collectLeaves())) {
      if (leaf instanceof LogicalRelation v1 && v1.relation() instanceof HadoopFsRelation table) {
        Collections.addAll(files, table.inputFiles());
      } else if (leaf instanceof DataSourceV2ScanRelation v2
          && v2.scan() instanceof FileScan scan) {
        Collections.addAll(files, scan.fileIndex().inputFiles());
      }
    }
    return files;
  }
}
