package dev.stairjoin.match.command;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.match.model.Matcher;
import dev.stairjoin.match.model.ScoredPair;
import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.result.Ledger;
import dev.stairjoin.match.result.Outcome;
import dev.stairjoin.match.store.Run;
import dev.stairjoin.match.store.Scores;
import dev.stairjoin.match.store.Store;
import dev.stairjoin.match.store.Transaction;
import dev.stairjoin.match.tracker.Agenda;
import dev.stairjoin.match.tracker.Task;
import dev.stairjoin.storage.Progress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Retrains the matcher on a store's verdicts. It adds no task: only {@code match} does. */
final class Learner implements AutoCloseable {
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** In the background it rests so many times as long as it works, to leave room for answers. */
  private static final int REST_FACTOR = 4;

  private record Lesson(Run run, Map<Pair, Boolean> verdicts) {}

  private final Store store;
  private final Thread background = new Thread(this::loop, "learner");

  /** Comparing is most of the work, and holds for as long as the run does. */
  private @Nullable Run run;

  private @Nullable Matcher matcher;

  /** Takes a connection, which {@link #close} closes. */
  Learner(Store store) {
    this.store = store;
  }

  /** Catches up again and again, on another thread. */
  void keepUp() {
    background.setDaemon(true);
    background.start();
  }

  private void loop() {
    try {
      while (true) {
        long start = System.nanoTime();
        try {
          catchUp(Progress.NONE);
        } catch (StairjoinException e) {
          // Whoever takes the answers reports a store that cannot be reached.
        }
        TimeUnit.NANOSECONDS.sleep(PAUSE.toNanos() + REST_FACTOR * (System.nanoTime() - start));
      }
    } catch (InterruptedException e) {
      // It has been closed.
    }
  }

  /** Does nothing if the scores have learned from the present verdicts. */
  synchronized void catchUp(Progress progress) {
    Lesson lesson = store.read(transaction -> lesson(transaction, progress)).orElse(null);
    if (lesson == null) {
      return;
    }
    if (matcher == null) {
      matcher = Matcher.of(lesson.run().records(), lesson.run().uniqueSources(), progress);
    }
    List<ScoredPair> scores = matcher.score(lesson.verdicts());
    store.update(
        transaction -> {
          if (lesson.run().isCurrent(transaction)) {
            Scores.write(transaction, scores, lesson.verdicts());
            Agenda.rescore(transaction, scores);
          }
        });
  }

  /** Returns where the store stands. */
  synchronized Outcome outcome(Progress progress) {
    return store.read(
        transaction ->
            new Outcome(
                run(transaction, progress), Scores.read(transaction), Ledger.read(transaction)));
  }

  private Optional<Lesson> lesson(Transaction transaction, Progress progress) {
    Map<Pair, Boolean> verdicts = Task.verdicts(transaction);
    return Scores.haveLearned(transaction, verdicts)
        ? Optional.empty()
        : Optional.of(new Lesson(run(transaction, progress), verdicts));
  }

  private Run run(Transaction transaction, Progress progress) {
    if (run == null || !run.isCurrent(transaction)) {
      matcher = null;
      run = null;
      run = Run.read(transaction, progress);
    }
    return run;
  }

  @Override
  public void close() {
    background.interrupt();
    store.close();
  }
}
