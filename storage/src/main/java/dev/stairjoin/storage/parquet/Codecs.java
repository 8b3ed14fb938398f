package dev.stairjoin.storage.parquet;

import io.airlift.compress.Compressor;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;

/** Compresses and expands pages. */
final class Codecs {
  private Codecs() {}

  /** Expands the bytes from {@code from} on, which must give exactly {@code size} bytes. */
  static byte[] expand(CompressionCodec codec, byte[] page, int from, int size) throws IOException {
    if (size == 0) {
      return new byte[0];
    }
    InputStream stream = new ByteArrayInputStream(page, from, page.length - from);
    byte[] bytes =
        switch (codec) {
          case UNCOMPRESSED -> from == 0 ? page : stream.readAllBytes();
          case SNAPPY -> expand(new SnappyDecompressor(), page, from, size);
          case ZSTD -> expand(new ZstdDecompressor(), page, from, size);
          case LZ4_RAW -> expand(new Lz4Decompressor(), page, from, size);
          case LZ4 -> drain(new Lz4HadoopStreams().createInputStream(stream), size);
          case GZIP -> drain(new GZIPInputStream(stream, 1 << 16), size);
          case BROTLI, LZO ->
              throw new Refusal(
                  codec + " compression is not supported. Use Snappy, Zstandard, gzip or LZ4");
        };
    if (bytes.length != size) {
      throw new IOException("a page is not of its stated size");
    }
    return bytes;
  }

  static byte[] compress(CompressionCodec codec, byte[] page) throws IOException {
    return switch (codec) {
      case UNCOMPRESSED -> page;
      case SNAPPY -> compress(new SnappyCompressor(), page);
      case ZSTD -> compress(new ZstdCompressor(), page);
      case LZ4_RAW -> compress(new Lz4Compressor(), page);
      case GZIP -> {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes, 1 << 16)) {
          gzip.write(page);
        }
        yield bytes.toByteArray();
      }
      case LZ4, BROTLI, LZO -> throw new IllegalArgumentException(codec.name());
    };
  }

  private static byte[] expand(Decompressor codec, byte[] page, int from, int size) {
    byte[] bytes = new byte[size];
    int length = codec.decompress(page, from, page.length - from, bytes, 0, size);
    return length == size ? bytes : Arrays.copyOf(bytes, length);
  }

  /** Asking for a byte too many makes gzip verify its checksum. */
  private static byte[] drain(InputStream stream, int size) throws IOException {
    try (stream) {
      return stream.readNBytes(size + 1);
    }
  }

  private static byte[] compress(Compressor codec, byte[] page) {
    byte[] bytes = new byte[codec.maxCompressedLength(page.length)];
    return Arrays.copyOf(bytes, codec.compress(page, 0, page.length, bytes, 0, bytes.length));
  }
}
