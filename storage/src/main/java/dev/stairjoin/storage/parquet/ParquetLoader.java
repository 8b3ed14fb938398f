package dev.stairjoin.storage.parquet;

import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.Spool;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.storage.ColumnNames;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.DataFiles;
import dev.stairjoin.storage.Field;
import dev.stairjoin.storage.FieldType;
import dev.stairjoin.storage.LoadedTable;
import dev.stairjoin.storage.PartFiles;
import dev.stairjoin.storage.Progress;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.parquet.format.RowGroup;

/** Loads a Parquet file, or a folder of them, with every column chunk as a task for any core. */
final class ParquetLoader {
  private static final int MAX_ROWS = Integer.MAX_VALUE - 8;

  /** One column of one row group. {@code number} counts the groups of the part from 1. */
  private record Chunk(Footer part, FileColumn column, RowGroup group, int number) {}

  private final DataFile file;
  private final List<Footer> parts;
  private final ParquetOptions options;
  private final Spool spool;
  private final Set<String> warnings = new ConcurrentSkipListSet<>();

  private ParquetLoader(DataFile file, ParquetOptions options, List<Footer> parts, Spool spool) {
    this.options = options;
    this.spool = spool;
    this.file = file;
    this.parts = parts;
  }

  static LoadedTable load(DataFile file, ParquetOptions options, Progress progress, Spool spool) {
    try {
      List<Footer> parts = new ArrayList<>();
      long bytes = 0;
      for (Path path : PartFiles.of(file.path())) {
        parts.add(Footer.read(path, options));
        bytes += Files.size(path);
      }
      if (parts.isEmpty()) {
        throw new IOException("the folder holds no .parquet file");
      }
      LoadedTable table = new ParquetLoader(file, options, parts, spool).table(progress, bytes);
      for (Footer part : parts) {
        if (!Files.getLastModifiedTime(part.path()).equals(part.modified())) {
          throw new IOException("the file changed while it was read");
        }
      }
      progress.update("Loading " + file.tableName(), bytes, bytes);
      return table;
    } catch (IOException e) {
      throw DataFiles.unreadable(file.path(), e);
    }
  }

  private LoadedTable table(Progress progress, long bytes) throws IOException {
    long rows = parts.stream().mapToLong(Footer::rows).sum();
    if (PartFiles.hasLog(file.path())) {
      throw new IOException(
          "it is a Delta Lake, Hudi or Iceberg table, whose files also hold deleted rows."
              + " Export it as plain Parquet");
    }
    if (rows > MAX_ROWS) {
      throw new IOException("a table holds at most " + MAX_ROWS + " rows");
    }
    Partitions partitions = new Partitions(file.path(), parts);
    List<Field> fields = new ArrayList<>();
    parts.get(0).columns().forEach(column -> fields.add(column.field()));
    if (fields.isEmpty()) {
      throw new IOException("it has no column that is flat and of a supported type");
    }
    List<Column> pieces = decode(chunks(), progress, bytes);
    int groups = parts.stream().mapToInt(part -> filledGroups(part).size()).sum();
    List<Column> columns = new ArrayList<>();
    for (Field field : fields) {
      if (options.loads(columns.size())) {
        List<Column> own = pieces.subList(0, groups);
        columns.add(spool.concat(field.type().columnType(), List.copyOf(own)));
        own.clear();
      } else {
        columns.add(Column.absent(field.type().columnType(), (int) rows));
      }
    }
    for (String key : partitions.keys()) {
      if (fields.stream().noneMatch(field -> field.name().equalsIgnoreCase(key))) {
        Field field = partitions.field(key);
        fields.add(field);
        columns.add(
            options.loads(columns.size())
                ? partitions.column(field, spool)
                : Column.absent(field.type().columnType(), (int) rows));
      }
    }
    for (Footer part : parts) {
      for (String name : part.leftOut()) {
        warn(name, "is left out, because it is nested or its type is not supported");
      }
    }
    return new LoadedTable(
        renamed(fields), new Table(columns, (int) rows), new ArrayList<>(warnings));
  }

  /** Returns the chunks of the first column that is wanted, then those of the second, and so on. */
  private List<Chunk> chunks() {
    List<List<FileColumn>> aligned = parts.stream().map(this::align).toList();
    List<Chunk> chunks = new ArrayList<>();
    for (int c = 0; c < parts.get(0).columns().size(); c++) {
      for (int p = 0; p < parts.size() && options.loads(c); p++) {
        for (int g : filledGroups(parts.get(p))) {
          chunks.add(
              new Chunk(parts.get(p), aligned.get(p).get(c), parts.get(p).groups().get(g), g + 1));
        }
      }
    }
    return chunks;
  }

  private static List<Integer> filledGroups(Footer part) {
    return IntStream.range(0, part.groups().size())
        .filter(g -> part.groups().get(g).getNum_rows() > 0)
        .boxed()
        .toList();
  }

  /** Returns the columns of a part in the order of the first part, whose schema it must share. */
  private List<FileColumn> align(Footer part) {
    Footer first = parts.get(0);
    List<FileColumn> unmatched = new ArrayList<>(part.columns());
    List<FileColumn> aligned = new ArrayList<>();
    for (FileColumn wanted : first.columns()) {
      int at = 0;
      while (at < unmatched.size() && !unmatched.get(at).field().equals(wanted.field())) {
        at++;
      }
      if (at == unmatched.size()) {
        throw differs(first, wanted.field(), part);
      }
      aligned.add(unmatched.remove(at));
    }
    if (!unmatched.isEmpty()) {
      throw differs(part, unmatched.get(0).field(), first);
    }
    return aligned;
  }

  private StairjoinException differs(Footer owner, Field field, Footer other) {
    String has = "no such column";
    for (FileColumn column : other.columns()) {
      has = column.field().name().equals(field.name()) ? "it as " + type(column.field()) : has;
    }
    return new StairjoinException(
        "Cannot read %s as one table: %s has the column '%s' as %s, and %s has %s"
            .formatted(file.path(), owner.path(), field.name(), type(field), other.path(), has));
  }

  private static String type(Field field) {
    return field.type() == FieldType.DECIMAL
        ? "DECIMAL(" + field.precision() + ", " + field.scale() + ")"
        : field.type().name();
  }

  private List<Column> decode(List<Chunk> chunks, Progress progress, long bytes) {
    Column[] pieces = new Column[chunks.size()];
    Thread caller = Thread.currentThread();
    AtomicInteger next = new AtomicInteger();
    Parallel.each(
        Parallel.CORES,
        thread -> {
          try {
            for (int i = next.getAndIncrement(); i < pieces.length; i = next.getAndIncrement()) {
              if (i > 0 && Thread.currentThread().equals(caller)) {
                progress.update("Loading " + file.tableName(), bytes / pieces.length * i, bytes);
              }
              pieces[i] = spool.keep(decode(chunks.get(i)));
            }
          } finally {
            // After a failure, the other threads stop too.
            next.set(pieces.length);
          }
        });
    return new ArrayList<>(Arrays.asList(pieces));
  }

  private Column decode(Chunk chunk) {
    String name = chunk.column.field().name();
    try (FileChannel channel = FileChannel.open(chunk.part.path())) {
      ChunkDecoder decoder = new ChunkDecoder(chunk.column, chunk.group);
      Column values = decoder.read(channel);
      if (decoder.lostDigits()) {
        warn(name, "holds times finer than a millisecond, which are cut to milliseconds");
      }
      return values;
    } catch (FileSystemException e) {
      throw DataFiles.unreadable(chunk.part.path(), e);
    } catch (IOException | RuntimeException e) {
      Exception cause = e.getCause() instanceof Refusal refusal ? refusal : e;
      throw Refusal.at(
          chunk.part.path(), "column '" + name + "', row group " + chunk.number, cause);
    }
  }

  private void warn(String column, String problem) {
    warnings.add(file.path() + ": column '" + column + "' " + problem);
  }

  /** Parquet tells names apart by letter case, and SQL here does not. */
  private static List<Field> renamed(List<Field> fields) {
    List<String> names = ColumnNames.of(fields.stream().map(Field::name).toList());
    List<Field> renamed = new ArrayList<>();
    for (Field field : fields) {
      renamed.add(
          new Field(names.get(renamed.size()), field.type(), field.precision(), field.scale()));
    }
    return renamed;
  }
}
