package dev.stairjoin.core.disk;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.function.Function;

/** Writes a file from its start, in the layout that a {@link Region} reads. For one thread. */
public class Appender {
  private static final int BUFFER = 1 << 16;

  final FileChannel channel;
  private final Function<IOException, RuntimeException> failure;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER).order(ByteOrder.LITTLE_ENDIAN);
  private long flushed;

  /** {@code failure} makes what is thrown if the file cannot be written. */
  public Appender(FileChannel channel, Function<IOException, RuntimeException> failure) {
    this.channel = channel;
    this.failure = failure;
  }

  public final long position() {
    return flushed + buffer.position();
  }

  public final void putByte(int value) {
    room(1).put((byte) value);
  }

  public final void putInt(int value) {
    room(Integer.BYTES).putInt(value);
  }

  public final void putLong(long value) {
    room(Long.BYTES).putLong(value);
  }

  /** Appends the first of some numbers, which must be few, in eight bytes each or else in four. */
  public final void put(long[] values, int count, boolean wide) {
    room(count * Long.BYTES);
    int at = buffer.position();
    if (wide) {
      buffer.asLongBuffer().put(values, 0, count);
    } else {
      for (int i = 0; i < count; i++) {
        buffer.putInt(at + i * Integer.BYTES, (int) values[i]);
      }
    }
    buffer.position(at + count * (wide ? Long.BYTES : Integer.BYTES));
  }

  public final void put(byte[] bytes) {
    for (int done = 0; done < bytes.length; ) {
      int step = Math.min(bytes.length - done, room(1).remaining());
      buffer.put(bytes, done, step);
      done += step;
    }
  }

  public final void put(Region region) {
    for (long at = 0; at < region.length(); at += BUFFER) {
      put(region.bytes(at, (int) Math.min(BUFFER, region.length() - at)));
    }
  }

  public final void putZeros(long count) {
    for (long left = count; left > 0; left -= BUFFER) {
      put(new byte[(int) Math.min(BUFFER, left)]);
    }
  }

  /** Pads the file to a multiple of so many bytes, and returns its length. */
  public final long align(int bytes) {
    putZeros(Math.floorMod(-position(), bytes));
    return position();
  }

  final void flush() {
    try {
      for (buffer.flip(); buffer.hasRemaining(); ) {
        flushed += channel.write(buffer, flushed);
      }
      buffer.clear();
    } catch (IOException e) {
      throw failure.apply(e);
    }
  }

  /** Fills an empty buffer with bytes that have been flushed. */
  final void readBack(long position, ByteBuffer into) {
    try {
      while (into.hasRemaining()) {
        if (channel.read(into, position + into.position()) < 0) {
          throw new EOFException("the file was cut short");
        }
      }
    } catch (IOException e) {
      throw failure.apply(e);
    }
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      flush();
    }
    return buffer;
  }
}
