package dev.stairjoin.spark.floor;

import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;

/** How a survey gets at the inputs. */
public interface Scans {
  SparkSession session();

  JavaRDD<InternalRow> rows(LogicalPlan plan);

  /** The URLs of the files that a plan reads, once partitions are pruned. */
  List<String> files(LogicalPlan plan);
}
