package dev.stairjoin.it.match;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.io.ByteArrayOutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** {@code stairjoin review} on a thread of its own. Closing it is like Ctrl-C. */
final class Serving implements AutoCloseable {
  private final CountDownLatch flushed = new CountDownLatch(1);
  private final ByteArrayOutputStream out =
      new ByteArrayOutputStream() {
        @Override
        public void flush() {
          flushed.countDown();
        }
      };
  private final CompletableFuture<Cli> result = new CompletableFuture<>();
  private final Thread thread;

  Serving(Object store, Object... options) {
    thread = new Thread(() -> result.complete(Cli.run(out, "review", "--store", store, options)));
    thread.start();
  }

  Reviewer reviewer(String name) throws InterruptedException {
    flushed.await(1, TimeUnit.MINUTES);
    return out.toString(UTF_8)
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .map(Reviewer::of)
        .findAny()
        .orElseThrow(() -> new AssertionError("No link for " + name + ": " + end().err()));
  }

  /** Waits for the command to end by itself. */
  Cli end() {
    return result.orTimeout(1, TimeUnit.MINUTES).join();
  }

  @Override
  public void close() {
    thread.interrupt();
    assertThat(end().err(), end().status(), is(0));
  }
}
