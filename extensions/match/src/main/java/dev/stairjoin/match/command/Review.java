package dev.stairjoin.match.command;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stairjoin.cli.spi.Console;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.match.channel.Desk;
import dev.stairjoin.match.result.Summary;
import dev.stairjoin.match.store.Store;
import dev.stairjoin.match.store.Transaction;
import dev.stairjoin.match.tracker.Receipt;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** One sitting of {@code stairjoin review}: it keeps a desk going, and learns from the verdicts. */
final class Review implements AutoCloseable {
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** New tasks go out at least so often, even if answers never stop coming. */
  private static final Duration POST_INTERVAL = Duration.ofSeconds(30);

  /** How long Ctrl-C waits for the last retraining. The answers are safe without it. */
  private static final Duration GRACE = Duration.ofSeconds(8);

  private final Store store;
  private final Learner learner;
  private final Console console;
  private long postedAt = System.nanoTime();
  private long postedRevision = -1;
  private long open = -1;

  /** Takes two connections to one store, and closes the second, on which it retrains. */
  Review(Store store, Store learnersStore, Console console) {
    this.store = store;
    this.learner = new Learner(learnersStore);
    this.console = console;
  }

  /**
   * Runs until the process or the thread is interrupted, and then closes the desk.
   *
   * @param untilDone whether to stop as soon as no task is open
   */
  void serve(Desk desk, boolean untilDone) {
    Thread server = Thread.currentThread();
    CountDownLatch concluded = new CountDownLatch(1);
    Thread onExit =
        new Thread(
            () -> {
              server.interrupt();
              if (!Uninterruptibles.awaitUninterruptibly(concluded, GRACE)) {
                console.note("All answers are saved. The next match or review learns from them.");
              }
            });
    Runtime.getRuntime().addShutdownHook(onExit);
    try {
      try (desk) {
        learner.keepUp();
        attend(desk, untilDone);
      } catch (InterruptedException e) {
        // That is how a review is stopped.
      }
      conclude(desk);
    } finally {
      concluded.countDown();
      try {
        Runtime.getRuntime().removeShutdownHook(onExit);
      } catch (IllegalStateException e) {
        // The process is ending, and the hook with it.
      }
    }
  }

  private void attend(Desk desk, boolean untilDone) throws InterruptedException {
    String lastProblem = "";
    boolean done = false;
    while (!Thread.interrupted() && !done) {
      try {
        done = step(desk) && untilDone;
        lastProblem = "";
      } catch (StairjoinException e) {
        if (Thread.interrupted()) {
          return;
        }
        // What fails before anything has gone out is set up wrongly. Later it is worth waiting for.
        if (!desk.hasPosted()) {
          throw e;
        }
        String problem = e.getMessage() + ". Trying again.";
        if (!problem.equals(lastProblem)) {
          console.note(problem);
        }
        lastProblem = problem;
        Thread.sleep(PAUSE.toMillis());
      }
    }
  }

  /** Returns whether no task is open and no answer is on its way. */
  private boolean step(Desk desk) {
    boolean idle = !desk.collect();
    if (idle) {
      // Only now, since an answer that was still in a queue may have been given in time.
      desk.expire();
    } else if (System.nanoTime() - postedAt < POST_INTERVAL.toNanos()) {
      return false;
    }
    postedAt = System.nanoTime();
    long revision = store.read(Transaction::revision);
    if (revision != postedRevision) {
      desk.post(false);
      postedRevision = revision;
      announce(desk.open());
    }
    return idle && open == 0;
  }

  private void announce(long nowOpen) {
    if (nowOpen == 0 && open != 0) {
      console.note("No task is open.");
    } else if (nowOpen > 0 && open <= 0) {
      console.note("Waiting for answers on " + Summary.count(nowOpen, "pair") + ".");
    }
    open = nowOpen;
  }

  /** Retrains, and says what came of the sitting. */
  void conclude(Desk desk) {
    int repeated = desk.received(Receipt.Kind.REPEATED);
    int rejected = desk.received(Receipt.Kind.REJECTED);
    int accepted = desk.received(Receipt.Kind.ACCEPTED);
    if (accepted + repeated + rejected > 0) {
      console.note(
          "Took in "
              + Summary.count(accepted, "answer")
              + (repeated == 0 ? "" : ", and skipped " + Summary.count(repeated, "repeat"))
              + (rejected == 0
                  ? "."
                  : ". Ignored " + rejected + ": see the table rejected_answers."));
    }
    learner.catchUp(console.progress());
    Summary.of(learner.outcome(console.progress())).forEach(console::note);
  }

  @Override
  public void close() {
    learner.close();
  }
}
