package dev.stairjoin.cli;

import dev.stairjoin.cli.output.Text;
import dev.stairjoin.cli.spi.Console;
import dev.stairjoin.cli.spi.Subcommand;
import dev.stairjoin.cli.spi.UsageException;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.disk.Failures;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.DataFiles;
import dev.stairjoin.storage.cache.CacheFolder;
import dev.stairjoin.storage.cache.KeptResults;
import dev.stairjoin.storage.cache.TableCache;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code stairjoin cache}: lists, clears and builds the copies of large files. */
@Command(
    name = "cache",
    customSynopsis = CacheCommand.SYNOPSIS,
    description =
        "Lists, clears or builds the sorted copies of large files. Lists or forgets the results of extractors.")
public final class CacheCommand implements Subcommand {
  static final String SYNOPSIS =
      "stairjoin cache [clear | build FILE|FOLDER... | forget EXTRACTOR]";

  private final CacheFolder folder = CacheFolder.standard();
  private final KeptResults results = new KeptResults(folder);

  @Parameters(hidden = true)
  List<String> arguments = new ArrayList<>();

  @Override
  public void run(Console console) throws IOException {
    List<CacheFolder.Copy> copies;
    List<KeptResults.Kept> kept;
    try {
      if (arguments.equals(List.of("clear"))) {
        folder.clear();
      } else if (arguments.size() > 1 && arguments.get(0).equals("build")) {
        DataFiles.resolve(arguments.subList(1, arguments.size()))
            .forEach(file -> build(file, console));
      } else if (arguments.size() == 2 && arguments.get(0).equals("forget")) {
        results.clear(arguments.get(1));
      } else if (!arguments.isEmpty()) {
        throw new UsageException("Usage: " + SYNOPSIS);
      }
      copies = folder.list();
      kept = results.list();
    } catch (IOException e) {
      throw new StairjoinException("Cannot use the cache folder: " + Failures.reason(e), e);
    }
    list(copies, console.out());
    listResults(kept, console.out());
  }

  private void build(DataFile file, Console console) {
    if (!TableCache.suits(file)) {
      console.note(file.path() + " is too small to need a copy");
      return;
    }
    new TableCache(folder, 0)
        .load(file, console.progress(), () -> {})
        .contents()
        .warnings()
        .forEach(console::note);
  }

  private void list(List<CacheFolder.Copy> copies, Writer out) throws IOException {
    long total = 0;
    for (CacheFolder.Copy copy : copies) {
      total += copy.bytes();
      print(out, line(copy.bytes(), copy.used(), copy.source()));
    }
    print(
        out,
        "%d %s, %,d of %,d MB, in %s"
            .formatted(
                copies.size(),
                copies.size() == 1 ? "copy" : "copies",
                megabytes(total),
                megabytes(folder.capacity()),
                folder.path()));
  }

  private static void listResults(List<KeptResults.Kept> all, Writer out) throws IOException {
    if (!all.isEmpty()) {
      print(out, "Results of extractors, which only `stairjoin cache forget EXTRACTOR` removes:");
    }
    for (KeptResults.Kept kept : all) {
      print(out, line(kept.bytes(), kept.written(), kept.producer() + "@" + kept.version()));
    }
  }

  private static String line(long bytes, Instant time, String name) {
    return "%,9d MB  %s  %s"
        .formatted(megabytes(bytes), time.truncatedTo(ChronoUnit.SECONDS), name);
  }

  private static void print(Writer out, String line) throws IOException {
    out.write(Text.harmless(line) + "\n");
  }

  private static long megabytes(long bytes) {
    return (bytes + (1 << 20) - 1) >> 20;
  }
}
