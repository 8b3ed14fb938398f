package dev.stairjoin.storage;

/** Loads a delimited text file into columns. */
public final class CsvLoader {
  private CsvLoader() {}

  public static LoadedTable load(DataFile file, Progress progress) {
    throw new UnsupportedOperationException("Cannot load " + file.path() + " yet");
  }
}
