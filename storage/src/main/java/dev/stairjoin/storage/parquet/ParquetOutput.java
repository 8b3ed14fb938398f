package dev.stairjoin.storage.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.io.CountingOutputStream;
import dev.stairjoin.storage.ColumnNames;
import dev.stairjoin.storage.Field;
import dev.stairjoin.storage.Options;
import dev.stairjoin.storage.WriteOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Writes Parquet, with one row group in memory at a time. */
public final class ParquetOutput implements WriteOptions {
  private static final int GROUP_ROWS = 1 << 18;
  private static final long GROUP_BYTES = 16 << 20;

  /** Adding up the sizes of all columns is too slow for every row. */
  private static final int ROWS_PER_SIZE_CHECK = 16;

  private final CompressionCodec codec;

  public ParquetOutput(Map<String, String> values) {
    String name =
        new Options("COPY to Parquet", values, "compression")
            .choice("compression", "snappy", "zstd", "gzip", "lz4", "none");
    codec =
        switch (Objects.requireNonNullElse(name, "snappy")) {
          case "none" -> CompressionCodec.UNCOMPRESSED;
          case "lz4" -> CompressionCodec.LZ4_RAW;
          case "zstd" -> CompressionCodec.ZSTD;
          case "gzip" -> CompressionCodec.GZIP;
          default -> CompressionCodec.SNAPPY;
        };
  }

  @Override
  public long write(
      List<Field> fields,
      Iterator<@Nullable Object[]> rows,
      OutputStream file,
      Consumer<String> warnings)
      throws IOException {
    List<SchemaElement> columns = new ArrayList<>();
    for (String name : ColumnNames.of(fields.stream().map(Field::name).toList())) {
      columns.add(ColumnEncoding.element(name, fields.get(columns.size())));
    }
    CountingOutputStream out = new CountingOutputStream(file);
    out.write(Footer.MAGIC.getBytes(US_ASCII));
    List<RowGroup> groups = new ArrayList<>();
    while (rows.hasNext()) {
      groups.add(writeGroup(fields, columns, rows, out));
    }
    long count = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    columns.add(0, new SchemaElement("schema").setNum_children(fields.size()));
    long start = out.getCount();
    Util.writeFileMetaData(
        new FileMetaData(1, columns, count, groups).setCreated_by("stairjoin"), out);
    BytesUtils.writeIntLittleEndian(out, Math.toIntExact(out.getCount() - start));
    out.write(Footer.MAGIC.getBytes(US_ASCII));
    return count;
  }

  private RowGroup writeGroup(
      List<Field> fields,
      List<SchemaElement> columns,
      Iterator<@Nullable Object[]> rows,
      CountingOutputStream out)
      throws IOException {
    Map<ColumnDescriptor, ChunkBuffer> buffers = new LinkedHashMap<>();
    for (SchemaElement column : columns) {
      buffers.put(FileColumn.descriptor(column), new ChunkBuffer(column, codec));
    }
    List<Type> types =
        buffers.keySet().stream().<Type>map(ColumnDescriptor::getPrimitiveType).toList();
    int count = 0;
    try (ColumnWriteStore store =
        ParquetProperties.builder()
            .withStatisticsEnabled(false)
            .withSizeStatisticsEnabled(false)
            .build()
            .newColumnWriteStore(new MessageType("schema", types), buffers::get)) {
      List<ColumnWriter> writers = buffers.keySet().stream().map(store::getColumnWriter).toList();
      do {
        writeRow(rows.next(), fields, writers);
        store.endRecord();
      } while (++count < GROUP_ROWS
          && (count % ROWS_PER_SIZE_CHECK != 0 || store.getBufferedSize() < GROUP_BYTES)
          && rows.hasNext());
      // Closing the store writes its last pages and its dictionaries.
    }
    List<ColumnChunk> chunks = new ArrayList<>();
    long bytes = 0;
    for (ChunkBuffer buffer : buffers.values()) {
      ColumnChunk chunk = buffer.writeTo(out, out.getCount());
      bytes += chunk.getMeta_data().getTotal_uncompressed_size();
      chunks.add(chunk);
    }
    return new RowGroup(chunks, bytes, count);
  }

  private static void writeRow(
      @Nullable Object[] row, List<Field> fields, List<ColumnWriter> writers) {
    for (int c = 0; c < row.length; c++) {
      Object value = row[c];
      if (value == null) {
        writers.get(c).writeNull(0, 0);
      } else {
        ColumnEncoding.write(value, fields.get(c), writers.get(c));
      }
    }
  }
}
