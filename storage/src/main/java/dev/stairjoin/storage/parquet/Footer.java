package dev.stairjoin.storage.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.stairjoin.storage.DataFiles;
import dev.stairjoin.storage.Field;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * What a Parquet file says about itself.
 *
 * @param leftOut the names of the columns that are nested, or of a type that SQL here lacks
 */
record Footer(
    Path path,
    FileTime modified,
    List<FileColumn> columns,
    List<String> leftOut,
    List<RowGroup> groups) {
  static final String MAGIC = "PAR1";

  /** The length of the metadata, and the magic word. */
  private static final int TAIL_BYTES = 8;

  static Footer read(Path path, ParquetOptions options) {
    try {
      FileTime modified = Files.getLastModifiedTime(path);
      FileMetaData metadata = metadata(path);
      List<FileColumn> columns = new ArrayList<>();
      List<String> leftOut = new ArrayList<>();
      Iterator<SchemaElement> elements = metadata.getSchema().iterator();
      int count = elements.next().getNum_children();
      if (count > Field.MAX_COLUMNS) {
        throw new Refusal("it has more than " + Field.MAX_COLUMNS + " columns");
      }
      int leaves = 0;
      for (int c = 0; c < count; c++) {
        SchemaElement element = elements.next();
        FileColumn column = FileColumn.of(element, leaves, options);
        if (column == null) {
          leftOut.add(element.getName());
        } else {
          columns.add(column);
        }
        leaves += skipChildren(element, elements);
      }
      long rows = 0;
      for (RowGroup group : metadata.getRow_groups()) {
        rows += group.getNum_rows();
        if (group.getColumnsSize() != leaves || group.getNum_rows() < 0) {
          throw new IOException("a row group does not fit the schema");
        }
      }
      if (rows != metadata.getNum_rows()) {
        throw new IOException("the row counts differ");
      }
      return new Footer(path, modified, columns, leftOut, metadata.getRow_groups());
    } catch (FileSystemException e) {
      throw DataFiles.unreadable(path, e);
    } catch (IOException | RuntimeException e) {
      throw Refusal.at(path, "", e);
    }
  }

  long rows() {
    return groups.stream().mapToLong(RowGroup::getNum_rows).sum();
  }

  /** Consumes the descendants of an element, and returns how many column chunks it has. */
  private static int skipChildren(SchemaElement element, Iterator<SchemaElement> elements) {
    int leaves = element.isSetType() && element.getNum_children() == 0 ? 1 : 0;
    for (long open = element.getNum_children(); open > 0; open--) {
      SchemaElement child = elements.next();
      open += child.getNum_children();
      leaves += child.isSetType() && child.getNum_children() == 0 ? 1 : 0;
    }
    return leaves;
  }

  private static FileMetaData metadata(Path path) throws IOException {
    if (!Files.isRegularFile(path)) {
      throw new Refusal("it is not a regular file");
    }
    try (FileChannel file = FileChannel.open(path)) {
      long end = file.size() - TAIL_BYTES;
      String start = new String(bytes(file, 0, MAGIC.length()), US_ASCII);
      if (!start.equals(MAGIC)) {
        throw new Refusal(start.equals("PARE") ? "it is encrypted" : "it is not a Parquet file");
      }
      byte[] tail = bytes(file, Math.max(0, end), TAIL_BYTES);
      if (end < MAGIC.length() || !new String(tail, US_ASCII).endsWith(MAGIC)) {
        throw new Refusal("it is cut short, or still being written");
      }
      int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
      FileMetaData metadata =
          Util.readFileMetaData(new ByteArrayInputStream(bytes(file, end - length, length)));
      if (metadata.isSetEncryption_algorithm()) {
        throw new Refusal("it is encrypted");
      }
      return metadata;
    }
  }

  private static byte[] bytes(FileChannel file, long from, int length) throws IOException {
    return Channels.newInputStream(file.position(from)).readNBytes(length);
  }
}
