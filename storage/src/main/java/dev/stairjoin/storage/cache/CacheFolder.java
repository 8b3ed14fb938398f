package dev.stairjoin.storage.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.disk.Appender;
import dev.stairjoin.storage.UserFolders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The folder of copies, which many processes may share.
 *
 * <p>A copy is written under a name of its own and then renamed, so a reader sees a whole one or
 * none. Its writer holds a lock on it, which is how the leftovers of a killed process are known.
 *
 * @param capacity the bytes that the copies may take together
 */
public record CacheFolder(Path path, long capacity) {
  private static final long DEFAULT_MEGABYTES = 20 << 10;
  private static final String COPY = ".copy";
  private static final String PART = ".part";

  /** Marks the parts of this process. Closing a second channel to one would release its lock. */
  private static final class Owner {
    static final String MARK = UUID.randomUUID().toString();

    private Owner() {}
  }

  /** A copy as it is listed. */
  public record Copy(Path file, String source, long bytes, Instant used) {}

  /** Returns the user's folder, as system properties and the environment name it. */
  public static CacheFolder standard() {
    String size = System.getProperty("stairjoin.cache.megabytes", "" + DEFAULT_MEGABYTES);
    if (!size.matches("[0-9]{1,12}")) {
      throw new StairjoinException(
          "stairjoin.cache.megabytes must be a whole number, not '" + size + "'");
    }
    String named = System.getProperty("stairjoin.cache.folder");
    return new CacheFolder(
        named == null
            ? UserFolders.of("XDG_CACHE_HOME", ".cache").resolve("stairjoin")
            : Path.of(named),
        Long.parseLong(size) << 20);
  }

  /** Returns the copies, the most recently used first. */
  public List<Copy> list() throws IOException {
    List<Copy> copies = new ArrayList<>();
    for (Path file : files(path, COPY)) {
      try {
        copies.add(
            new Copy(
                file,
                new CopyFile(file).source(),
                Files.size(file),
                Files.getLastModifiedTime(file).toInstant()));
      } catch (NoSuchFileException | CopyFile.Damage expected) {
        // Another process has just removed it, or opening it did.
      }
    }
    copies.sort(Comparator.comparing(Copy::used).reversed());
    return copies;
  }

  /** Removes all copies. A process that has one open can go on reading it. */
  public void clear() throws IOException {
    sweep();
    for (Path file : files(path, COPY)) {
      Files.deleteIfExists(file);
    }
  }

  /** Returns where the copy of a source is kept, given by its real path. */
  Path place(Path source, String options) {
    String release = String.valueOf(CacheFolder.class.getPackage().getImplementationVersion());
    String key = String.join("\0", "" + CopyFile.FORMAT, release, source.toString(), options);
    return path.resolve(Hashing.murmur3_128().hashString(key, UTF_8) + COPY);
  }

  /** Whether no other user can have put a file in the folder. */
  boolean isPrivate() throws IOException {
    return !isPosix() || Files.getPosixFilePermissions(path).equals(ownerOnly());
  }

  /** Creates a folder if need be, and shuts other users out of it. */
  void makePrivate(Path folder) throws IOException {
    Files.createDirectories(folder);
    if (isPosix() && !Files.getPosixFilePermissions(folder).equals(ownerOnly())) {
      Files.setPosixFilePermissions(folder, ownerOnly());
    }
  }

  /** Writes a copy and puts it in its place, or leaves nothing. */
  void publish(Path place, Consumer<Appender> contents) throws IOException {
    makePrivate(path);
    sweep();
    Path part = Files.createTempFile(path, Owner.MARK, PART);
    try (FileChannel channel =
        FileChannel.open(part, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      channel.lock();
      contents.accept(new Appender(channel, UncheckedIOException::new));
      if (channel.size() > capacity) {
        throw new IOException(
            "its %,d MB are more than stairjoin.cache.megabytes allows"
                .formatted((channel.size() >> 20) + 1));
      }
      evict(place, capacity - channel.size());
      Files.move(part, place, StandardCopyOption.ATOMIC_MOVE);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } finally {
      Files.deleteIfExists(part);
    }
  }

  /** Keeps the most recently used copies that fit in so many bytes, but for one to be replaced. */
  private void evict(Path replaced, long room) throws IOException {
    long left = room;
    for (Copy copy : list()) {
      left -= copy.file.equals(replaced) ? 0 : copy.bytes;
      if (left < 0) {
        Files.deleteIfExists(copy.file);
      }
    }
  }

  /** Removes the parts whose writers have died. */
  private void sweep() throws IOException {
    synchronized (CacheFolder.class) {
      for (Path part : files(path, PART)) {
        if (String.valueOf(part.getFileName()).startsWith(Owner.MARK)) {
          continue;
        }
        try (FileChannel channel = FileChannel.open(part, StandardOpenOption.WRITE)) {
          if (channel.tryLock() != null) {
            Files.deleteIfExists(part);
          }
        } catch (NoSuchFileException expected) {
          // Its writer has just finished.
        }
      }
    }
  }

  static List<Path> files(Path path, String ending) throws IOException {
    if (!Files.exists(path)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(path)) {
      return files.filter(file -> file.toString().endsWith(ending)).toList();
    }
  }

  private boolean isPosix() {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static Set<PosixFilePermission> ownerOnly() {
    return PosixFilePermissions.fromString("rwx------");
  }
}
