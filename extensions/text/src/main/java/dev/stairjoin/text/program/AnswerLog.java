package dev.stairjoin.text.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A program's answers by the digest of their documents, in a file that processes share and only
 * append to.
 *
 * <p>A record is one write, with a line end on either side, so a record that a crash tore cannot
 * spoil the next. Whoever is about to pay for a document first locks a byte that its digest picks,
 * far beyond the file's end. The system drops the locks of a process that is killed.
 */
final class AnswerLog implements AutoCloseable {
  /** Closing any handle on a file drops all the process's locks on it, so users share one. */
  private static final Map<Path, AnswerLog> OPEN = new HashMap<>();

  private static final int DIGEST_LENGTH = 64;
  private static final long SYNC_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final Duration RETRY = Duration.ofMillis(2);

  private final Path path;
  private final InputStream records;
  private final FileOutputStream end;
  private final Map<String, String> answers = new HashMap<>();
  private final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();
  private long synced = System.nanoTime() - SYNC_NANOS;
  private int users;

  private AnswerLog(Path path) throws IOException {
    this.path = path;
    // Unlike channels, these streams stay open when a thread is interrupted.
    end = new FileOutputStream(path.toFile(), true);
    records = new BufferedInputStream(new FileInputStream(path.toFile()));
    if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
    }
  }

  static AnswerLog open(Path path) throws IOException {
    synchronized (OPEN) {
      AnswerLog log = OPEN.get(path);
      if (log == null) {
        log = new AnswerLog(path);
        OPEN.put(path, log);
      }
      log.users++;
      return log;
    }
  }

  /** Returns the last answer that anyone has recorded for a document. It may be torn. */
  synchronized @Nullable String find(HashCode document) throws IOException {
    for (int next = records.read(); next >= 0; next = records.read()) {
      if (next != '\n') {
        unfinished.write(next);
        continue;
      }
      String line = unfinished.toString(UTF_8);
      unfinished.reset();
      if (line.length() > DIGEST_LENGTH + 1) {
        answers.put(line.substring(0, DIGEST_LENGTH), line.substring(DIGEST_LENGTH + 1));
      }
    }
    return answers.get(document.toString());
  }

  /** Waits until nobody else is asking about a document, and keeps the others from it. */
  FileLock claim(HashCode document, Runnable cancelCheck) throws IOException {
    long position = 1L << 61 | document.asLong() >>> 3;
    while (true) {
      try {
        FileLock lock = end.getChannel().tryLock(position, 1, false);
        if (lock != null) {
          return lock;
        }
      } catch (OverlappingFileLockException expected) {
        // Another thread of this process has it.
      }
      cancelCheck.run();
      Uninterruptibles.sleepUninterruptibly(RETRY);
    }
  }

  /** The answer outlasts the process at once. Syncing each would slow down a quick program. */
  synchronized void add(HashCode document, String answer) throws IOException {
    end.write(("\n" + document + " " + answer + "\n").getBytes(UTF_8));
    if (System.nanoTime() - synced >= SYNC_NANOS) {
      end.getFD().sync();
      synced = System.nanoTime();
    }
  }

  @Override
  public void close() throws IOException {
    synchronized (OPEN) {
      if (--users == 0) {
        OPEN.remove(path);
        try (records;
            end) {
          end.getFD().sync();
        }
      }
    }
  }
}
