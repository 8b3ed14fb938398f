package dev.stairjoin.core.disk;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.function.Supplier;
import java.util.zip.CRC32C;

/**
 * A CRC-32C for each page of a file, kept at its end. A page is verified when it is first read, so
 * a query pays only for the pages that it touches.
 *
 * <p>A sealed file is its pages, a checksum for each, and the number of pages.
 */
public final class Checksums {
  private static final int PAGE_BITS = 12;
  public static final int PAGE = 1 << PAGE_BITS;

  private final Region file;
  private final Region sums;
  private final Supplier<RuntimeException> damage;

  /** A bit for each page. Set without locks: a lost bit only means a second verification. */
  private final long[] verified;

  private Checksums(Region file, long pages, Supplier<RuntimeException> damage) {
    this.file = file;
    this.sums = file.slice(pages * PAGE, (pages + 1) * Integer.BYTES);
    this.damage = damage;
    this.verified = new long[(int) (pages / Long.SIZE + 1)];
  }

  /** Pads a file that has been written to a whole page, and appends its checksums. */
  public static void seal(Appender out) {
    out.align(PAGE);
    out.flush();
    long length = out.position();
    ByteBuffer batch = ByteBuffer.allocate(16 * PAGE);
    for (long at = 0; at < length; at += batch.capacity()) {
      out.readBack(at, batch.clear().limit((int) Math.min(batch.capacity(), length - at)));
      for (int from = 0; from < batch.limit(); from += PAGE) {
        out.putInt(checksum(batch.slice(from, PAGE)));
      }
    }
    out.putInt(Math.toIntExact(length / PAGE));
    out.flush();
  }

  /**
   * Maps the pages of a sealed file.
   *
   * @param damage makes what is thrown, now or by any later read, if the file is not as written
   */
  public static Region open(FileChannel channel, Supplier<RuntimeException> damage)
      throws IOException {
    Region file = Region.map(channel);
    long pages = file.length() / (PAGE + Integer.BYTES);
    if (file.length() != pages * (PAGE + Integer.BYTES) + Integer.BYTES
        || file.intAt(file.length() / Integer.BYTES - 1) != pages) {
      throw damage.get();
    }
    return file.checked(pages * PAGE, new Checksums(file, pages, damage));
  }

  void verify(long position) {
    long page = position >>> PAGE_BITS;
    if ((verified[(int) (page >>> 6)] & 1L << page) == 0) {
      verifyPage(page);
    }
  }

  private void verifyPage(long page) {
    if (checksum(file.view(page * PAGE, PAGE)) != sums.intAt(page)) {
      throw damage.get();
    }
    verified[(int) (page >>> 6)] |= 1L << page;
  }

  private static int checksum(ByteBuffer page) {
    CRC32C crc = new CRC32C();
    crc.update(page);
    return (int) crc.getValue();
  }
}
