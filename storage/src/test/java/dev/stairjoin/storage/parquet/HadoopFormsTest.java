package dev.stairjoin.storage.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.Progress;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Forms that DuckDB does not write, built here as files of one value. */
class HadoopFormsTest {
  @TempDir Path folder;

  @Test
  void readsInt96InHadoopsLz4Frames() throws IOException {
    byte[] value = little(12).putLong(3_600_123_000_000L).putInt(2_460_341).array();
    byte[] block = Codecs.compress(CompressionCodec.LZ4_RAW, value);
    byte[] framed =
        ByteBuffer.allocate(8 + block.length).putInt(12).putInt(block.length).put(block).array();
    assertThat(
        read(column(Type.INT96), CompressionCodec.LZ4, version1(12), framed),
        is(Instant.parse("2024-01-31T01:00:00.123Z").toEpochMilli()));
  }

  @Test
  void readsVersion2Pages() throws IOException {
    byte[] values = Codecs.compress(CompressionCodec.SNAPPY, little(8).putLong(42).array());
    byte[] oneDefined = {2, 1};
    PageHeader header = new PageHeader(PageType.DATA_PAGE_V2, 10, 0);
    header.setData_page_header_v2(new DataPageHeaderV2(1, 0, 1, Encoding.PLAIN, 2, 0));
    assertThat(
        read(
            column(Type.INT64).setRepetition_type(FieldRepetitionType.OPTIONAL),
            CompressionCodec.SNAPPY,
            header,
            little(2 + values.length).put(oneDefined).put(values).array()),
        is(42L));
  }

  @Test
  void readsHalfFloats() throws IOException {
    SchemaElement half = column(Type.FIXED_LEN_BYTE_ARRAY).setType_length(2);
    half.setLogicalType(LogicalType.FLOAT16(new Float16Type()));
    assertThat(
        read(
            half,
            CompressionCodec.UNCOMPRESSED,
            version1(2),
            little(2).putShort((short) 0xBA00).array()),
        is(-0.75));
  }

  @Test
  void namesACodecThatItLacks() {
    assertThat(
        assertThrows(
                StairjoinException.class,
                () -> read(column(Type.INT32), CompressionCodec.BROTLI, version1(4), new byte[4]))
            .getMessage(),
        containsString("BROTLI compression is not supported"));
  }

  private static ByteBuffer little(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static SchemaElement column(Type type) {
    return new SchemaElement("c").setType(type).setRepetition_type(FieldRepetitionType.REQUIRED);
  }

  private static PageHeader version1(int size) {
    return new PageHeader(PageType.DATA_PAGE, size, 0)
        .setData_page_header(new DataPageHeader(1, Encoding.PLAIN, Encoding.RLE, Encoding.RLE));
  }

  private Object read(SchemaElement column, CompressionCodec codec, PageHeader header, byte[] page)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(Footer.MAGIC.getBytes(US_ASCII));
    Util.writePageHeader(header.setCompressed_page_size(page.length), out);
    out.write(page);
    int end = out.size();
    ColumnMetaData chunk =
        new ColumnMetaData(
            column.getType(), List.of(), List.of("c"), codec, 1, end - 4, end - 4, 4);
    RowGroup group = new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), end - 4, 1);
    Util.writeFileMetaData(
        new FileMetaData(
            1, List.of(new SchemaElement("root").setNum_children(1), column), 1, List.of(group)),
        out);
    BytesUtils.writeIntLittleEndian(out, out.size() - end);
    out.write(Footer.MAGIC.getBytes(US_ASCII));
    Path file = Files.write(folder.resolve("t.parquet"), out.toByteArray());
    return new DataFile("t", file).load(Progress.NONE).table().column(0).get(0);
  }
}
