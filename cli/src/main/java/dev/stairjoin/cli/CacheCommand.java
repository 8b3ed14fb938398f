package dev.stairjoin.cli;

import dev.stairjoin.cli.output.Text;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.DataFiles;
import dev.stairjoin.storage.Progress;
import dev.stairjoin.storage.cache.CacheFolder;
import dev.stairjoin.storage.cache.TableCache;
import java.io.IOException;
import java.io.Writer;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** {@code stairjoin cache}: lists, clears and builds the copies of large files. */
final class CacheCommand {
  static final String SYNOPSIS = "stairjoin cache [clear | build FILE|FOLDER...]";

  private final CacheFolder folder = CacheFolder.standard();
  private final Writer out;
  private final Messages messages;

  CacheCommand(Writer out, Messages messages) {
    this.out = out;
    this.messages = messages;
  }

  /** Takes the arguments after {@code cache}, and returns false if they are none of its own. */
  boolean run(List<String> arguments) throws IOException {
    if (arguments.equals(List.of("clear"))) {
      folder.clear();
    } else if (arguments.size() > 1 && arguments.get(0).equals("build")) {
      DataFiles.resolve(arguments.subList(1, arguments.size())).forEach(this::build);
    } else if (!arguments.isEmpty()) {
      return false;
    }
    list();
    return true;
  }

  private void build(DataFile file) {
    if (!TableCache.suits(file)) {
      messages.note(file.path() + " is too small to need a copy");
      return;
    }
    new TableCache(folder, 0)
        .load(file, Progress.NONE, () -> {})
        .contents()
        .warnings()
        .forEach(messages::note);
  }

  private void list() throws IOException {
    List<CacheFolder.Copy> copies = folder.list();
    long total = 0;
    for (CacheFolder.Copy copy : copies) {
      total += copy.bytes();
      print(
          "%,9d MB  %s  %s"
              .formatted(
                  megabytes(copy.bytes()),
                  copy.used().truncatedTo(ChronoUnit.SECONDS),
                  copy.source()));
    }
    print(
        "%d %s, %,d of %,d MB, in %s"
            .formatted(
                copies.size(),
                copies.size() == 1 ? "copy" : "copies",
                megabytes(total),
                megabytes(folder.capacity()),
                folder.path()));
    out.flush();
  }

  private void print(String line) throws IOException {
    out.write(Text.harmless(line) + "\n");
  }

  private static long megabytes(long bytes) {
    return (bytes + (1 << 20) - 1) >> 20;
  }
}
