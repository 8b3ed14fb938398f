package dev.stairjoin.spark;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.ExecutorLostFailure;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataTypes;

/**
 * The application that {@link ClusterIT} submits. The first executor to test a pair of rows says
 * who it is and hangs. By then it holds shuffle files, and the driver kills it.
 */
public final class ClusterJob {
  private static final String JOIN =
      "SELECT r.id, s.id, r.conf * s.conf c FROM r JOIN s ON r.k = s.k AND trap(r.id, s.id)";

  private ClusterJob() {}

  public static void main(String[] args) throws Exception {
    SparkSession spark = SparkSession.builder().getOrCreate();
    String victim = Path.of(args[0], "victim").toString();
    UDF2<Long, Long, Boolean> trap = (a, b) -> hangIfFirst(Path.of(victim));
    spark.udf().register("trap", trap, DataTypes.BooleanType);
    for (String name : List.of("r", "s")) {
      String conf = "pmod(xxhash64(id, '" + name + "'), 1000003) / 1000003D AS conf";
      Dataset<?> rows = spark.range(0, 40_000, 1, 4).selectExpr("id", "id % 4000 AS k", conf);
      rows.createOrReplaceTempView(name);
    }
    Set<String> executors = ConcurrentHashMap.newKeySet();
    Set<String> lost = ConcurrentHashMap.newKeySet();
    spark
        .sparkContext()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onTaskEnd(SparkListenerTaskEnd end) {
                if (end.reason() instanceof ExecutorLostFailure failure) {
                  lost.add(failure.execId());
                } else if (lost.isEmpty()) {
                  executors.add(end.taskInfo().executorId());
                }
              }
            });

    String sql = JOIN + " ORDER BY c DESC LIMIT 20";
    Dataset<Row> top = spark.sql(sql);
    CompletableFuture<List<Row>> answer = CompletableFuture.supplyAsync(top::collectAsList);
    while (!answer.isDone() && !Files.isSymbolicLink(Path.of(victim))) {
      Thread.sleep(20);
    }
    if (!answer.isDone()) {
      long pid = Long.parseLong(Files.readSymbolicLink(Path.of(victim)).toString());
      ProcessHandle.current()
          .descendants()
          .filter(process -> process.pid() == pid)
          .forEach(ProcessHandle::destroyForcibly);
    }
    List<Row> rows = answer.get();
    spark.sparkContext().listenerBus().waitUntilEmpty();
    System.out.printf("executors=%d lost=%d%n", executors.size(), lost.size());
    System.out.println(top.queryExecution().executedPlan());

    spark.conf().set("spark.stairjoin.enabled", false);
    List<Row> expected = spark.sql(sql.replace("trap(r.id, s.id)", "true")).collectAsList();
    System.out.printf("rows=%d same=%b%n", rows.size(), rows.equals(expected));
    spark.stop();
  }

  /** A link is made, with its text, in one step that only one process can win. */
  private static boolean hangIfFirst(Path victim) throws IOException, InterruptedException {
    try {
      Files.createSymbolicLink(victim, Path.of(Long.toString(ProcessHandle.current().pid())));
    } catch (FileAlreadyExistsException e) {
      return true;
    }
    Thread.sleep(Long.MAX_VALUE);
    return false;
  }
}
