package dev.stairjoin.core.disk;

import dev.stairjoin.core.StairjoinException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * A temporary file that is appended to, and read through a mapping.
 *
 * <p>It is opened delete-on-close, which on Unix removes its name at once, so even a killed process
 * leaves nothing. Every byte is first written through the channel, where a full disk is an
 * exception; in a mapping it would be a signal.
 */
public final class Scratch extends Appender implements AutoCloseable {
  private final Consumer<Scratch> onClose;
  private ByteBuffer[] segments = new ByteBuffer[0];

  Scratch(Consumer<Scratch> onClose) {
    super(create(), Scratch::failure);
    this.onClose = onClose;
  }

  private static FileChannel create() {
    try {
      return FileChannel.open(
          Files.createTempFile(folder(), "stairjoin", ".tmp"),
          StandardOpenOption.READ,
          StandardOpenOption.WRITE,
          StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Returns all that has been appended so far. It is valid until the file is closed. */
  public Region region() {
    flush();
    try {
      while (segments.length < Region.segmentsFor(position())) {
        long from = (long) segments.length * Region.SEGMENT;
        ByteBuffer next = channel.map(FileChannel.MapMode.READ_WRITE, from, Region.SEGMENT);
        segments = Arrays.copyOf(segments, segments.length + 1);
        segments[segments.length - 1] = next.order(ByteOrder.LITTLE_ENDIAN);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return new Region(segments, 0, position(), null);
  }

  /** Appends so many zeros, and returns them to be read and changed in any order. */
  public Region allocate(long bytes) {
    long start = align(Long.BYTES);
    putZeros(bytes);
    return region().slice(start, bytes);
  }

  /** Frees the disk space now. A mapping would otherwise hold it until it is collected. */
  @Override
  public void close() {
    onClose.accept(this);
    try (channel) {
      channel.truncate(0);
    } catch (IOException expected) {
      // Windows cannot shorten a mapped file. The space then goes with the mapping.
    }
  }

  private static Path folder() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  private static RuntimeException failure(IOException e) {
    if (e instanceof ClosedByInterruptException) {
      return new StairjoinException("Statement canceled", e);
    }
    return new StairjoinException(
        "Cannot write a temporary file in %s: %s. Make room there, or choose another folder with -Djava.io.tmpdir"
            .formatted(folder(), Failures.reason(e)),
        e);
  }
}
