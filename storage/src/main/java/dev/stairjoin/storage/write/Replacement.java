package dev.stairjoin.storage.write;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** A hidden file that takes the place of another in one step, or else is deleted. */
final class Replacement implements Closeable {
  private final Path target;
  private final Path temporary;

  /** Covers an interrupt from the terminal, which runs no finally block. */
  private final Thread onExit;

  Replacement(Path path) throws IOException {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new IOException("it is not a regular file");
    }
    if (Files.exists(path) && !Files.isWritable(path)) {
      throw new IOException("it is read-only");
    }
    // A link keeps pointing at the file.
    target = Files.exists(path) ? path.toRealPath() : path;
    temporary = target.resolveSibling(".stairjoin-" + UUID.randomUUID() + ".tmp");
    onExit = new Thread(temporary.toFile()::delete);
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  /** Creates the file, with the permissions of the one that it will replace. */
  OutputStream open() throws IOException {
    Files.createFile(temporary);
    PosixFileAttributeView posix =
        Files.getFileAttributeView(temporary, PosixFileAttributeView.class);
    if (posix != null && Files.exists(target)) {
      posix.setPermissions(Files.getPosixFilePermissions(target));
    }
    return Files.newOutputStream(temporary, StandardOpenOption.WRITE);
  }

  /** Call this once the stream is closed. */
  void commit() throws IOException {
    try (FileChannel file = FileChannel.open(temporary, StandardOpenOption.WRITE)) {
      file.force(false);
    }
    Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    try {
      Files.deleteIfExists(temporary);
    } finally {
      Runtime.getRuntime().removeShutdownHook(onExit);
    }
  }
}
