package dev.stairjoin.storage.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * Holds the compressed pages of a column chunk, whose dictionary comes last and is written first.
 */
final class ChunkBuffer implements PageWriter {
  private final SchemaElement column;
  private final CompressionCodec codec;
  private final ByteArrayOutputStream dictionary = new ByteArrayOutputStream();
  private final ByteArrayOutputStream pages = new ByteArrayOutputStream();
  private final Set<org.apache.parquet.format.Encoding> encodings =
      EnumSet.noneOf(org.apache.parquet.format.Encoding.class);
  private long values;
  private long expandedBytes;

  ChunkBuffer(SchemaElement column, CompressionCodec codec) {
    this.column = column;
    this.codec = codec;
  }

  /** Writes the chunk at a position in the file, and returns its entry for the footer. */
  ColumnChunk writeTo(OutputStream out, long position) throws IOException {
    dictionary.writeTo(out);
    pages.writeTo(out);
    ColumnMetaData chunk =
        new ColumnMetaData(
            column.getType(),
            List.copyOf(encodings),
            List.of(column.getName()),
            codec,
            values,
            expandedBytes,
            getMemSize(),
            position + dictionary.size());
    if (dictionary.size() > 0) {
      chunk.setDictionary_page_offset(position);
    }
    return new ColumnChunk(0).setMeta_data(chunk);
  }

  @Override
  public void writeDictionaryPage(DictionaryPage page) throws IOException {
    PageHeader header = new PageHeader().setType(PageType.DICTIONARY_PAGE);
    header.setDictionary_page_header(
        new DictionaryPageHeader(page.getDictionarySize(), used(page.getEncoding())));
    append(header, page.getBytes(), dictionary);
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int count,
      Statistics<?> statistics,
      Encoding repetitions,
      Encoding definitions,
      Encoding data)
      throws IOException {
    PageHeader header = new PageHeader().setType(PageType.DATA_PAGE);
    header.setData_page_header(
        new DataPageHeader(count, used(data), used(definitions), used(Encoding.RLE)));
    append(header, bytes, pages);
    values += count;
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int count,
      int rows,
      Statistics<?> statistics,
      Encoding repetitions,
      Encoding definitions,
      Encoding data)
      throws IOException {
    writePage(bytes, count, statistics, repetitions, definitions, data);
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int count,
      int rows,
      Statistics<?> statistics,
      SizeStatistics sizes,
      GeospatialStatistics areas,
      Encoding repetitions,
      Encoding definitions,
      Encoding data)
      throws IOException {
    writePage(bytes, count, statistics, repetitions, definitions, data);
  }

  @Override
  public void writePageV2(
      int rows,
      int nulls,
      int count,
      BytesInput repetitions,
      BytesInput definitions,
      Encoding encoding,
      BytesInput data,
      Statistics<?> statistics) {
    throw new UnsupportedOperationException("Pages are written in version 1, which all can read");
  }

  @Override
  public long getMemSize() {
    return (long) dictionary.size() + pages.size();
  }

  @Override
  public long allocatedSize() {
    return getMemSize();
  }

  @Override
  public String memUsageString(String prefix) {
    return prefix + " " + getMemSize() + " bytes";
  }

  private void append(PageHeader header, BytesInput page, ByteArrayOutputStream out)
      throws IOException {
    ByteArrayOutputStream plain = new ByteArrayOutputStream((int) page.size());
    page.writeAllTo(plain);
    byte[] body = Codecs.compress(codec, plain.toByteArray());
    header.setUncompressed_page_size(plain.size());
    header.setCompressed_page_size(body.length);
    header.setCrc(ChunkPages.checksum(body));
    int before = out.size();
    Util.writePageHeader(header, out);
    expandedBytes += out.size() - before + (long) plain.size();
    out.write(body);
  }

  private org.apache.parquet.format.Encoding used(Encoding encoding) {
    var stored = org.apache.parquet.format.Encoding.valueOf(encoding.name());
    encodings.add(stored);
    return stored;
  }
}
