package dev.stairjoin.storage.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.stairjoin.core.StairjoinException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Results that were paid for and cannot be rebuilt for free. They lie beside the copies, but do not
 * count against their capacity, and only {@link #clear} removes them.
 */
public record KeptResults(CacheFolder cache) {
  private static final String ENDING = ".log";
  private static final int MOST_VERSION_LENGTH = 60;

  /** The results of one version of a producer. */
  public record Kept(Path file, String producer, String version, long bytes, Instant written) {}

  public Path path() {
    return cache.path().resolve("results");
  }

  /**
   * Returns the file for a producer's results, in a folder that only its owner can enter.
   *
   * @param producer a name of letters, digits, {@code _} and {@code -}
   * @param format whatever else its results depend on
   */
  public Path place(String producer, String version, String format) throws IOException {
    cache.makePrivate(cache.path());
    cache.makePrivate(path());
    String legible = Ascii.truncate(version.replaceAll("[^\\w.-]", "_"), MOST_VERSION_LENGTH, "");
    HashCode key = Hashing.murmur3_128().hashString(version + '\0' + format, UTF_8);
    return path().resolve(producer + "@" + legible + "@" + key + ENDING);
  }

  public List<Kept> list() throws IOException {
    List<Kept> all = new ArrayList<>();
    for (Path file : CacheFolder.files(path(), ENDING)) {
      List<String> parts = Splitter.on('@').splitToList(String.valueOf(file.getFileName()));
      // A run that failed at its first document leaves an empty file.
      if (parts.size() == 3 && Files.size(file) > 0) {
        Instant written = Files.getLastModifiedTime(file).toInstant();
        all.add(new Kept(file, parts.get(0), parts.get(1), Files.size(file), written));
      }
    }
    all.sort(Comparator.comparing(Kept::written).reversed());
    return all;
  }

  /** Removes the results of {@code NAME} in all its versions, or of {@code NAME@VERSION}. */
  public void clear(String name) throws IOException {
    List<Kept> named =
        list().stream()
            .filter(
                k -> name.equalsIgnoreCase(k.producer) || name.equals(k.producer + "@" + k.version))
            .toList();
    if (named.isEmpty()) {
      throw new StairjoinException("The cache has no results of '" + name + "'");
    }
    for (Kept kept : named) {
      Files.deleteIfExists(kept.file);
    }
  }
}
