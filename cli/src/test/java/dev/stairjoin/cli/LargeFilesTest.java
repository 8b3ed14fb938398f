package dev.stairjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.stairjoin.storage.cache.CacheFolder;
import dev.stairjoin.storage.cache.KeptResults;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole processes, on a file whose columns outgrow the share of the heap that they may take. */
class LargeFilesTest {
  private static final int ROWS = 420_000;
  private static final String TOP =
      "SET memory_limit = '1MB'; SELECT a.id, b.id FROM t a JOIN t b ON a.name = b.name AND a.id < b.id ORDER BY a.conf + b.conf DESC LIMIT 2";

  /** The rows 2n and 2n + 1 share a name, and confidence rises with the id. */
  private static final String ANSWER = "\n419998,419999\n419996,419997\n";

  @TempDir static Path data;
  @TempDir Path root;
  private final List<Process> started = new ArrayList<>();

  private record Outcome(int status, String output) {}

  @BeforeAll
  static void writeTable() throws IOException {
    try (Writer out = Files.newBufferedWriter(data.resolve("t.csv"))) {
      out.write("id,name,conf\n");
      for (long row = 0; row < ROWS; row++) {
        long id = row * 7919 % ROWS;
        out.write(id + ",name-" + id / 2 + "," + id / 1e6 + "\n");
      }
    }
  }

  @AfterEach
  void stopProcesses() {
    started.forEach(Process::destroyForcibly);
  }

  private Process start(List<String> wrapper, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(wrapper);
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx96m", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
    command.add("-Djava.io.tmpdir=" + Files.createDirectories(root.resolve("tmp")));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("XDG_CACHE_HOME", root.toString());
    started.add(builder.start());
    return started.get(started.size() - 1);
  }

  private Process query(String... wrapper) throws IOException {
    return start(List.of(wrapper), data.toString(), "--format", "csv", "-c", TOP);
  }

  private static Outcome finish(Process process) throws IOException, InterruptedException {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), output);
  }

  private String cache(String... arguments) throws IOException, InterruptedException {
    String[] all = Stream.concat(Stream.of("cache"), Stream.of(arguments)).toArray(String[]::new);
    Outcome outcome = finish(start(List.of(), all));
    assertThat(outcome.output, outcome.status, is(0));
    return outcome.output;
  }

  private List<String> files(String folder) {
    String[] names = root.resolve(folder).toFile().list();
    return names == null ? List.of() : List.of(names);
  }

  @Test
  void onlyForgetRemovesWhatWasPaidFor() throws Exception {
    KeptResults results = new KeptResults(new CacheFolder(root.resolve("stairjoin"), 0));
    Path old = Files.writeString(results.place("llm", "v1", ""), "answers");
    Path recent = Files.writeString(results.place("llm", "v2", ""), "answers");
    assertThat(cache("clear"), containsString("llm@v1"));
    cache("forget", "llm@v1");
    assertThat(List.of(Files.exists(old), Files.exists(recent)), contains(false, true));
  }

  @Test
  void twoProcessesBuildAtOnceAfterOneWasKilled() throws Exception {
    Process killed = query();
    while (files("stairjoin").isEmpty() && killed.isAlive()) {
      Thread.sleep(1);
    }
    killed.destroyForcibly().waitFor();
    assertThat(files("stairjoin"), contains(endsWith(".part")));
    for (Process process : List.of(query(), query())) {
      assertThat(finish(process).output, endsWith(ANSWER));
    }
    assertThat(files("stairjoin"), contains(endsWith(".copy")));
  }

  @Test
  void aFullTemporaryFolderIsAClearError() throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/bin/sh")), "There is no shell to limit file sizes");
    Outcome outcome = finish(query("/bin/sh", "-c", "ulimit -f 64; exec \"$@\"", "sh"));
    assertThat(outcome.output, containsString("Cannot write a temporary file in " + root));
    assertThat(outcome.status, is(1));
    assertThat(files("tmp"), is(empty()));
    assertThat(files("stairjoin"), is(empty()));
  }

  @Test
  void aCopyIsBuiltAheadAndFoundDamagedAndCleared() throws Exception {
    assertThat(cache("build", data.toString()), containsString("t.csv\n1 copy, "));
    Path copy = root.resolve("stairjoin").resolve(files("stairjoin").get(0));
    try (RandomAccessFile file = new RandomAccessFile(copy.toFile(), "rw")) {
      file.writeInt(-1);
    }
    String first = "SELECT id FROM t LIMIT 1";
    Outcome damaged = finish(start(List.of(), data.toString(), "-c", first));
    assertThat(damaged.output, containsString("was damaged"));
    assertThat(damaged.status, is(1));
    assertThat(files("stairjoin"), is(empty()));
    Files.createFile(copy);
    assertThat(cache("clear"), containsString("0 copies"));
    assertThat(files("stairjoin"), is(empty()));
    assertThat(files("tmp"), is(empty()));
  }
}
