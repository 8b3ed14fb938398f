package dev.stairjoin.spark;

import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.SparkSession;

/** What Spark's scheduler reports while an action runs. */
final class Work extends SparkListener {
  int jobs;
  long rowsRead;
  long rowsShuffled;
  long bytesShuffled;

  private Work() {}

  static Work of(SparkSession spark, Runnable action) {
    SparkContext context = spark.sparkContext();
    Work work = new Work();
    drain(context);
    context.addSparkListener(work);
    try {
      action.run();
      drain(context);
    } finally {
      context.removeSparkListener(work);
    }
    return work;
  }

  private static void drain(SparkContext context) {
    try {
      context.listenerBus().waitUntilEmpty();
    } catch (TimeoutException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void onJobStart(SparkListenerJobStart start) {
    jobs++;
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd end) {
    TaskMetrics metrics = end.taskMetrics();
    if (metrics != null) {
      rowsRead += metrics.inputMetrics().recordsRead();
      rowsShuffled += metrics.shuffleWriteMetrics().recordsWritten();
      bytesShuffled += metrics.shuffleWriteMetrics().bytesWritten();
    }
  }
}
