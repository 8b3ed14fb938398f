package dev.stairjoin.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.GZIPInputStream;

/** A table that can write itself at any scale. The same seed gives the same bytes. */
public sealed interface Table {
  String fileName();

  void write(Writer out, double scale, long seed) throws IOException;

  /** Made-up rows: an {@code id}, then the given columns. */
  record Generated(String name, int rows, List<Column> columns) implements Table {
    @Override
    public String fileName() {
      return name + ".csv";
    }

    @Override
    public void write(Writer out, double scale, long seed) throws IOException {
      SplittableRandom random = new SplittableRandom(seed << 32 ^ name.hashCode());
      int size = (int) Math.max(1, Math.round(rows * scale));
      StringBuilder line = new StringBuilder("id");
      columns.forEach(column -> line.append(',').append(column.name()));
      out.append(line.append('\n'));
      for (int id = 0; id < size; id++) {
        Column.Row row = new Column.Row(id, size, seed, random.nextDouble(), random);
        line.setLength(0);
        line.append(id);
        columns.forEach(column -> line.append(',').append(column.value().apply(row)));
        out.append(line.append('\n'));
      }
    }
  }

  /** A gzipped public file with one row on each line. A scale below 1 samples its rows. */
  record Published(Path file) implements Table {
    @Override
    public String fileName() {
      return file.getFileName().toString().replace(".gz", "");
    }

    @Override
    public void write(Writer out, double scale, long seed) throws IOException {
      SplittableRandom random = new SplittableRandom(seed);
      try (BufferedReader in =
          new BufferedReader(
              new InputStreamReader(new GZIPInputStream(Files.newInputStream(file)), UTF_8))) {
        out.append(in.readLine()).append('\n');
        for (String line = in.readLine(); line != null; line = in.readLine()) {
          if (random.nextDouble() < scale) {
            out.append(line).append('\n');
          }
        }
      }
    }
  }
}
