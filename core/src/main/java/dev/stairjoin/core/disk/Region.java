package dev.stairjoin.core.disk;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A range of a memory-mapped file. Numbers are little-endian, at multiples of their own size, so
 * that none straddles two mappings. Threads may read it at once.
 */
public final class Region {
  static final int SEGMENT_BITS = 25;
  static final int SEGMENT = 1 << SEGMENT_BITS;

  private final ByteBuffer[] segments;
  private final long start;
  private final long length;
  private final @Nullable Checksums checksums;

  Region(ByteBuffer[] segments, long start, long length, @Nullable Checksums checksums) {
    this.segments = segments;
    this.start = start;
    this.length = length;
    this.checksums = checksums;
  }

  /** Maps a whole file for reading. The region outlives the channel. */
  static Region map(FileChannel file) throws IOException {
    long length = file.size();
    ByteBuffer[] segments = new ByteBuffer[segmentsFor(length)];
    for (int i = 0; i < segments.length; i++) {
      long from = (long) i << SEGMENT_BITS;
      segments[i] =
          file.map(FileChannel.MapMode.READ_ONLY, from, Math.min(SEGMENT, length - from))
              .order(ByteOrder.LITTLE_ENDIAN);
    }
    return new Region(segments, 0, length, null);
  }

  static int segmentsFor(long length) {
    return (int) ((length + SEGMENT - 1) >>> SEGMENT_BITS);
  }

  /** Returns the start of the file, each page of which is verified when it is first read. */
  Region checked(long bytes, Checksums sums) {
    return new Region(segments, 0, bytes, sums);
  }

  public long length() {
    return length;
  }

  public Region slice(long from, long bytes) {
    Objects.checkFromIndexSize(from, bytes, length);
    return new Region(segments, start + from, bytes, checksums);
  }

  public byte byteAt(long index) {
    long at = start + index;
    return segment(at).get(offset(at));
  }

  /** Reads the region as an array of ints. */
  public int intAt(long index) {
    long at = start + Integer.BYTES * index;
    return segment(at).getInt(offset(at));
  }

  /** Reads the region as an array of longs. */
  public long longAt(long index) {
    long at = start + Long.BYTES * index;
    return segment(at).getLong(offset(at));
  }

  /** Only a region of a {@link Scratch} can be changed. */
  public void setInt(long index, int value) {
    long at = start + Integer.BYTES * index;
    segment(at).putInt(offset(at), value);
  }

  /** Only a region of a {@link Scratch} can be changed. */
  public void setLong(long index, long value) {
    long at = start + Long.BYTES * index;
    segment(at).putLong(offset(at), value);
  }

  public byte[] bytes(long from, int count) {
    byte[] bytes = new byte[count];
    for (int done = 0; done < count; ) {
      long at = start + from + done;
      int step = Math.min(count - done, Checksums.PAGE - offset(at) % Checksums.PAGE);
      segment(at).get(offset(at), bytes, done, step);
      done += step;
    }
    return bytes;
  }

  /** Returns bytes that lie within one page, unverified and with no copy. */
  ByteBuffer view(long at, int count) {
    return segments[(int) (at >>> SEGMENT_BITS)].slice(offset(at), count);
  }

  private ByteBuffer segment(long at) {
    if (checksums != null) {
      checksums.verify(at);
    }
    return segments[(int) (at >>> SEGMENT_BITS)];
  }

  private static int offset(long at) {
    return (int) at & (SEGMENT - 1);
  }
}
