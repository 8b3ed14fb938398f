package dev.stairjoin.it.match;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.in;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stairjoin.cli.Main;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kills {@code stairjoin review} at random moments, while reviewers answer as fast as they can. */
@Timeout(300)
class KillTest {
  private static final int KILLS = Integer.getInteger("stairjoin.kills", 4);
  private static final int TASKS = 12 * (KILLS + 1);
  private static final List<String> NAMES = List.of("ann", "bob", "cy");

  @TempDir Path folder;
  private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();

  /** Each reviewer's last answer, which they send again in case it did not arrive. */
  private final Map<String, String> unconfirmed = new ConcurrentHashMap<>();

  private final Semaphore acknowledgements = new Semaphore(0);

  @Test
  void noAcknowledgedAnswerIsLostOrCountedTwice() throws Exception {
    Random random = new Random(11);
    ExecutorService threads = Executors.newFixedThreadPool(NAMES.size());
    try (Scored db = new Scored(folder.resolve("store.db")).unsurePairs(TASKS).require(3, 3)) {
      for (int round = 0; round <= KILLS; round++) {
        Process process = start(db.name);
        List<Future<?>> reviewers = new ArrayList<>();
        try {
          acknowledgements.drainPermits();
          for (String name : NAMES) {
            Reviewer reviewer = Reviewer.of(process.inputReader().readLine());
            reviewers.add(threads.submit(() -> answer(name, reviewer)));
          }
          if (round < KILLS) {
            acknowledgements.acquire(1 + random.nextInt(20));
            LockSupport.parkNanos(random.nextInt(10_000_000));
            process.destroyForcibly().waitFor();
          }
          for (Future<?> reviewer : reviewers) {
            reviewer.get();
          }
        } finally {
          process.destroyForcibly().waitFor();
        }
        List<String> stored = db.rows("SELECT reviewer, task_id FROM answers");
        assertThat(acknowledged, everyItem(is(in(stored))));
        assertThat(Set.copyOf(stored), hasSize(stored.size()));
        assertThat(
            db.rows("SELECT task_id FROM tasks WHERE (same = 3) <> (state = 'completed')"),
            is(empty()));
      }
      assertThat(acknowledged, hasSize(TASKS * NAMES.size()));
      assertThat(
          db.rows("SELECT DISTINCT left_id FROM tasks WHERE verdict = 'same'"), hasSize(TASKS));
      assertThat(
          db.rows("SELECT state, COUNT(*) FROM task_history GROUP BY 1 ORDER BY 1"),
          contains(
              "completed " + TASKS, "created " + TASKS, "posted " + TASKS, "reviewable " + TASKS));
      long events = db.store.read(work -> work.number("SELECT COUNT(*) FROM stairjoin_events"));
      assertThat(events, is((long) acknowledged.size()));
    } finally {
      threads.shutdownNow();
    }
  }

  private Process start(String store) throws IOException {
    return new ProcessBuilder(
            Cli.words(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "review",
                "--store",
                store,
                "--reviewers",
                String.join(",", NAMES)))
        .redirectError(folder.resolve("errors").toFile())
        .start();
  }

  private Void answer(String name, Reviewer reviewer) throws InterruptedException {
    try {
      String task = unconfirmed.getOrDefault(name, reviewer.next().at("/pair/task_id").asText());
      while (!task.isEmpty()) {
        unconfirmed.put(name, task);
        JsonNode view = reviewer.answer(task, "same", name + task);
        acknowledged.add(name + " " + task);
        acknowledgements.release();
        task = view.at("/pair/task_id").asText();
      }
    } catch (IOException e) {
      // The server has been killed.
    }
    return null;
  }
}
