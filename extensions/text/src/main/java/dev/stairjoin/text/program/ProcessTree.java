package dev.stairjoin.text.program;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A process and all that it starts. None of them outlives {@link #kill} or an orderly JVM exit. */
final class ProcessTree {
  /** Gives the process a group of its own, which holds even those whose parent has ended. */
  private static final Path SETSID = Path.of("/usr/bin/setsid");

  private final boolean grouped = Files.isExecutable(SETSID);
  private final Thread onExit = new Thread(this::killAll, "stairjoin-extractor-exit");
  private final Set<ProcessHandle> descendants = ConcurrentHashMap.newKeySet();
  final Process process;

  ProcessTree(List<String> command, Path folder) throws IOException {
    List<String> words = new ArrayList<>(grouped ? List.of(SETSID.toString(), "--") : List.of());
    words.addAll(command);
    process = new ProcessBuilder(words).directory(folder.toFile()).start();
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  /** Remembers the descendants, which cannot be found through a parent that has ended. */
  void noteDescendants() {
    process.descendants().forEach(descendants::add);
  }

  void kill() {
    killAll();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException expected) {
      // The JVM is exiting already.
    }
  }

  private void killAll() {
    noteDescendants();
    if (grouped) {
      try {
        awaitEnd(
            new ProcessBuilder("/bin/sh", "-c", "kill -s KILL -- -" + process.pid()).start(), 1);
      } catch (IOException expected) {
        // The handles below still reach every process that has a parent.
      }
    }
    // Process.destroy would close the streams, and so wait for a thread that is blocked on one.
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    awaitEnd(process, 1);
  }

  /** Returns whether the process has ended within so many seconds. */
  static boolean awaitEnd(Process process, int seconds) {
    try {
      return process.waitFor(seconds, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
