package dev.stairjoin.spark;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shaded jar, given to spark-submit as a user gives it. */
class ClusterIT {
  private static final Path TARGET = Path.of("target").toAbsolutePath();
  private static final Path JAR = TARGET.resolve("stairjoin-spark.jar");
  private static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  @TempDir Path folder;

  @Test
  void theJarHasNothingOutsideOurPackages() throws IOException {
    try (JarFile jar = new JarFile(JAR.toFile())) {
      List<String> files =
          jar.stream()
              .filter(entry -> !entry.isDirectory())
              .map(JarEntry::getName)
              .filter(name -> !name.matches("META-INF/(MANIFEST.MF|maven/dev.stairjoin/.*)"))
              .toList();
      assertThat(files, everyItem(startsWith("dev/stairjoin/")));
      assertThat(files, hasItem("dev/stairjoin/core/RankedJoin.class"));
    }
  }

  @Test
  void theAnswerSurvivesTheDeathOfOneOfTwoExecutors() throws Exception {
    Path output = folder.resolve("output");
    Path log = folder.resolve("log");
    ProcessBuilder submit =
        new ProcessBuilder(command())
            .directory(folder.toFile())
            .redirectOutput(output.toFile())
            .redirectError(log.toFile());
    submit.environment().put("SPARK_HOME", TARGET.resolve("spark-home").toString());
    submit.environment().put("SPARK_SCALA_VERSION", "2.13");
    submit.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    submit.environment().put("SPARK_LOCAL_HOSTNAME", "127.0.0.1");
    submit.environment().put("SPARK_LOCAL_DIRS", folder.toString());
    Process driver = submit.start();
    try {
      boolean ended = driver.waitFor(10, TimeUnit.MINUTES);
      assertThat(Files.readString(log), ended && driver.exitValue() == 0);
    } finally {
      driver.descendants().forEach(ProcessHandle::destroyForcibly);
      driver.destroyForcibly();
    }
    String report = Files.readString(output);
    assertThat(report, containsString("executors=2 lost=1"));
    assertThat(report, containsString("1 round, ranked about"));
    assertThat(report, containsString("rows=20 same=true"));
  }

  private List<String> command() {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(QUICK_START.split(" ")));
    command.addAll(
        List.of(
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--add-opens=java.base/java.lang.invoke=ALL-UNNAMED",
            "--add-opens=java.base/java.util=ALL-UNNAMED",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "-cp",
            TARGET.resolve("spark-home/jars") + "/*",
            "org.apache.spark.deploy.SparkSubmit",
            "--master",
            "local-cluster[2,1,1024]",
            "--jars",
            JAR.toString(),
            "--class",
            ClusterJob.class.getName()));
    for (String setting :
        List.of(
            "spark.sql.extensions=" + StairjoinExtensions.class.getName(),
            "spark.driver.host=127.0.0.1",
            "spark.ui.enabled=false",
            "spark.serializer=org.apache.spark.serializer.KryoSerializer",
            "spark.executor.extraJavaOptions=" + QUICK_START,
            "spark.cores.max=2",
            "spark.scheduler.minRegisteredResourcesRatio=1",
            "spark.scheduler.maxRegisteredResourcesWaitingTime=5min",
            "spark.shuffle.io.maxRetries=0",
            "spark.sql.shuffle.partitions=2")) {
      command.addAll(List.of("--conf", setting));
    }
    command.addAll(List.of(application(), folder.toString()));
    return command;
  }

  private String application() {
    String jar = folder.resolve("job.jar").toString();
    String classes = TARGET.resolve("test-classes").toString();
    ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
    assertThat(tool.run(System.out, System.err, "-cf", jar, "-C", classes, "dev"), is(0));
    return jar;
  }
}
