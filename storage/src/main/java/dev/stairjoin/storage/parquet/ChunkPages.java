package dev.stairjoin.storage.parquet;

import com.google.common.io.ByteStreams;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Hands the pages of one column chunk to the library's decoder, holding one at a time. */
final class ChunkPages implements PageReader {
  private static final int MAX_PAGE_BYTES = 1 << 30;

  private final ColumnMetaData chunk;
  private final InputStream in;
  private @Nullable DictionaryPage dictionary;

  /** A header whose page is still unread. */
  private @Nullable PageHeader ahead;

  ChunkPages(FileChannel file, ColumnMetaData chunk) throws IOException {
    this.chunk = chunk;
    long start = chunk.getData_page_offset();
    if (chunk.getDictionary_page_offset() > 0) {
      start = Math.min(start, chunk.getDictionary_page_offset());
    }
    in = new BufferedInputStream(Channels.newInputStream(file.position(start)));
    PageHeader first = Util.readPageHeader(in);
    if (first.isSetDictionary_page_header()) {
      DictionaryPageHeader header = first.getDictionary_page_header();
      BytesInput bytes = expand(chunk.getCodec(), first, body(first), 0);
      if (header.getNum_values() > Byte.SIZE * bytes.size()) {
        throw new IOException("a dictionary has more entries than bits");
      }
      dictionary = new DictionaryPage(bytes, header.getNum_values(), of(header.getEncoding()));
    } else {
      ahead = first;
    }
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    return dictionary;
  }

  @Override
  public long getTotalValueCount() {
    return chunk.getNum_values();
  }

  @Override
  public DataPage readPage() {
    try {
      while (true) {
        PageHeader header = ahead == null ? Util.readPageHeader(in) : ahead;
        ahead = null;
        byte[] body = body(header);
        if (header.getData_page_header() != null && header.getData_page_header().num_values > 0) {
          return version1(header, body);
        } else if (header.getData_page_header_v2() != null
            && header.getData_page_header_v2().num_values > 0) {
          return version2(header, body);
        } else if (header.isSetDictionary_page_header()) {
          throw new IOException("the column chunk ends early");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private DataPage version1(PageHeader page, byte[] body) throws IOException {
    DataPageHeader header = page.getData_page_header();
    return new DataPageV1(
        expand(chunk.getCodec(), page, body, 0),
        header.getNum_values(),
        page.getUncompressed_page_size(),
        null,
        of(header.getRepetition_level_encoding()),
        of(header.getDefinition_level_encoding()),
        of(header.getEncoding()));
  }

  /** Here the levels come first, and are never compressed. */
  private DataPage version2(PageHeader page, byte[] body) throws IOException {
    DataPageHeaderV2 header = page.getData_page_header_v2();
    int repetitions = header.getRepetition_levels_byte_length();
    int definitions = header.getDefinition_levels_byte_length();
    CompressionCodec codec =
        header.isIs_compressed() ? chunk.getCodec() : CompressionCodec.UNCOMPRESSED;
    return DataPageV2.uncompressed(
        header.getNum_rows(),
        header.getNum_nulls(),
        header.getNum_values(),
        BytesInput.from(body, 0, repetitions),
        BytesInput.from(body, repetitions, definitions),
        of(header.getEncoding()),
        expand(codec, page, body, repetitions + definitions),
        null);
  }

  private byte[] body(PageHeader header) throws IOException {
    int size = header.getCompressed_page_size();
    if (size > chunk.getTotal_compressed_size()
        || header.getUncompressed_page_size() > MAX_PAGE_BYTES) {
      throw new EOFException();
    }
    byte[] body = new byte[size];
    ByteStreams.readFully(in, body);
    if (header.isSetCrc() && header.getCrc() != checksum(body)) {
      throw new IOException("the checksum of a page is wrong");
    }
    return body;
  }

  static int checksum(byte[] body) {
    CRC32 crc = new CRC32();
    crc.update(body);
    return (int) crc.getValue();
  }

  private static BytesInput expand(CompressionCodec codec, PageHeader header, byte[] body, int from)
      throws IOException {
    return BytesInput.from(
        Codecs.expand(codec, body, from, header.getUncompressed_page_size() - from));
  }

  private static Encoding of(org.apache.parquet.format.Encoding encoding) {
    return Encoding.valueOf(encoding.name());
  }
}
