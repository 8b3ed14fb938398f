package dev.stairjoin.text.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stairjoin.core.StairjoinException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A running program, which answers each line with a line. Its three streams have a thread each, so
 * that the caller can give up at any time, whatever the program does.
 */
final class Conversation implements AutoCloseable {
  private static final int MOST_LINE_MEGABYTES = 16;
  private static final int POLL_MILLIS = 20;
  private static final int GRACE_SECONDS = 2;

  /** What the output holds next. */
  private sealed interface Output {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Line(byte[] bytes) implements Output {}

  private enum Stop implements Output {
    ENDED,
    FLOODED
  }

  private final Duration timeout;
  private final ProcessTree tree;
  private final Process process;
  private final ExecutorService writer = Executors.newSingleThreadExecutor(Conversation::daemon);
  private final BlockingQueue<Output> output = new ArrayBlockingQueue<>(1);
  private final Thread reader = daemon(this::readOutput);
  private final Thread errorReader = daemon(this::readErrors);
  private volatile String lastError = "";
  private boolean busy;

  Conversation(Program program) throws Misbehaviour {
    timeout = program.timeout();
    try {
      tree = new ProcessTree(program.command(), program.folder());
    } catch (IOException e) {
      throw new Misbehaviour("could not be started: " + e.getMessage());
    }
    process = tree.process;
    reader.start();
    errorReader.start();
  }

  /** Sends a line, given without its end, and returns the next line that is not blank. */
  byte[] ask(byte[] question, Runnable cancelCheck) throws Misbehaviour {
    busy = true;
    writer.execute(() -> write(question));
    long start = System.nanoTime();
    while (true) {
      cancelCheck.run();
      boolean alive = process.isAlive();
      // A child of the program can keep the output open after the program's end.
      Output next = poll(alive ? POLL_MILLIS : TimeUnit.SECONDS.toMillis(1));
      if (next instanceof Line line) {
        busy = false;
        return line.bytes();
      } else if (next == Stop.FLOODED) {
        throw new Misbehaviour("printed more than " + MOST_LINE_MEGABYTES + " MB on one line");
      } else if (next == Stop.ENDED || !alive) {
        throw ended();
      } else if (System.nanoTime() - start > timeout.toNanos()) {
        throw failure(
            "gave no answer within its timeout of %s s (it must flush its output after each line)"
                .formatted(
                    BigDecimal.valueOf(timeout.toMillis(), 3)
                        .stripTrailingZeros()
                        .toPlainString()));
      }
    }
  }

  private @Nullable Output poll(long millis) {
    try {
      return output.poll(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new StairjoinException("The statement was interrupted", e);
    }
  }

  private Misbehaviour ended() {
    if (!ProcessTree.awaitEnd(process, 1)) {
      return failure("closed its output without an answer");
    }
    Uninterruptibles.joinUninterruptibly(errorReader, Duration.ofSeconds(1));
    return failure("ended with status " + process.exitValue() + " without an answer");
  }

  private Misbehaviour failure(String predicate) {
    String said = lastError;
    return new Misbehaviour(
        said.isEmpty() ? predicate : predicate + ". It last said: " + Misbehaviour.quote(said));
  }

  private void write(byte[] line) {
    try {
      OutputStream in = process.getOutputStream();
      in.write(line);
      in.write('\n');
      in.flush();
    } catch (IOException expected) {
      // The program has ended or stopped listening, which the lack of an answer will show.
    }
  }

  private void readOutput() {
    try (InputStream stream = process.getInputStream()) {
      Lines lines = new Lines(stream, MOST_LINE_MEGABYTES << 20);
      Stop stop = Stop.ENDED;
      for (byte[] line = lines.next(); line != null; line = lines.next()) {
        if (lines.isCut(line)) {
          stop = Stop.FLOODED;
          break;
        }
        output.put(new Line(line));
      }
      output.put(stop);
    } catch (IOException | InterruptedException expected) {
      // The conversation is over, or the caller will see the process end.
    }
  }

  private void readErrors() {
    try (InputStream stream = process.getErrorStream()) {
      Lines lines = new Lines(stream, 1 << 16);
      for (byte[] line = lines.next(); line != null; line = lines.next()) {
        lastError = new String(line, UTF_8);
      }
    } catch (IOException expected) {
      // The process has ended.
    }
  }

  /** Ends the program. One that owes no answer first sees its input end, and may tidy up. */
  @Override
  public void close() {
    reader.interrupt();
    writer.execute(this::closeInput);
    writer.shutdown();
    if (!busy) {
      ProcessTree.awaitEnd(process, GRACE_SECONDS);
    }
    tree.kill();
  }

  private void closeInput() {
    tree.noteDescendants();
    try {
      process.getOutputStream().close();
    } catch (IOException expected) {
      // The program has ended.
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "stairjoin-extractor");
    thread.setDaemon(true);
    return thread;
  }
}
