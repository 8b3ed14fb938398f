package dev.stairjoin.storage.cache;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stairjoin.storage.PartFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * What the file system says of a source: any write to it changes this. The change time and the
 * inode give away even an edit that keeps the size and restores the modification time.
 *
 * @param text equal for two stamps only if the source is the same
 * @param changed when it last changed
 */
record Stamp(String text, long bytes, Instant changed) {
  private static final Duration FINE_TICK = Duration.ofMillis(20);
  private static final Duration COARSE_TICK = Duration.ofSeconds(2);

  /** Takes the stamp of a file, or of all the parts in a folder. */
  static Stamp of(Path source) throws IOException {
    boolean unix = source.getFileSystem().supportedFileAttributeViews().contains("unix");
    StringBuilder text = new StringBuilder();
    long bytes = 0;
    Instant changed = Instant.EPOCH;
    for (Path file : PartFiles.of(source)) {
      BasicFileAttributes basic = Files.readAttributes(file, BasicFileAttributes.class);
      FileTime last =
          unix ? (FileTime) Files.getAttribute(file, "unix:ctime") : basic.lastModifiedTime();
      // The device is left out, because its number may differ after a restart.
      Object identity = unix ? Files.getAttribute(file, "unix:ino") : basic.creationTime();
      text.append(
          List.of(source.relativize(file), basic.size(), basic.lastModifiedTime(), last, identity));
      bytes += basic.size();
      changed = last.toInstant().isAfter(changed) ? last.toInstant() : changed;
    }
    return new Stamp(text.toString(), bytes, changed);
  }

  /**
   * Waits until the file system's clock has moved on from the last change. Until then, another
   * write could leave the stamp as it is.
   */
  void settle() {
    Duration tick =
        changed.equals(changed.truncatedTo(ChronoUnit.SECONDS)) ? COARSE_TICK : FINE_TICK;
    long left = Duration.between(Instant.now(), changed.plus(tick)).toMillis();
    if (left > 0) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(Math.min(left, tick.toMillis())));
    }
  }
}
