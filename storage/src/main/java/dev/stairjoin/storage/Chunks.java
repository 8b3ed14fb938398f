package dev.stairjoin.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.CharSource;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/**
 * Reads a file in chunks of whole records, which can be parsed independently. The same file and
 * format always give the same chunks. For one thread at a time.
 */
final class Chunks implements Closeable {
  /** Small enough for a core's cache, and for the young generation of any collector. */
  static final int CHUNK_BYTES = 256 << 10;

  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final FileInputStream file;
  private final InputStream text;

  /** Read, but not yet returned. It starts with a record. */
  private byte[] pending = new byte[0];

  private boolean ended;

  Chunks(Path path, Charset encoding) throws IOException {
    file = new FileInputStream(path.toFile());
    try {
      InputStream bytes = DataFiles.isGzip(path) ? new GZIPInputStream(file, 1 << 16) : file;
      text = encoding.equals(UTF_8) ? bytes : asUtf8(bytes, encoding);
      fill(BYTE_ORDER_MARK.length);
    } catch (IOException e) {
      file.close();
      throw e;
    }
    if (Arrays.equals(pending, BYTE_ORDER_MARK)) {
      pending = new byte[0];
    }
  }

  private static InputStream asUtf8(InputStream bytes, Charset encoding) throws IOException {
    return new CharSource() {
      @Override
      public Reader openStream() {
        return new InputStreamReader(bytes, encoding.newDecoder());
      }
    }.asByteSource(UTF_8).openStream();
  }

  /** Returns the start of the text, without consuming it. */
  byte[] head() throws IOException {
    fill(Sniffer.HEAD_BYTES);
    return pending;
  }

  /** Skips lines of the head, whatever quotes they hold. */
  void skipLines(int lines) throws IOException {
    byte[] head = head();
    pending = Arrays.copyOfRange(head, afterLines(head, 0, lines), head.length);
  }

  /** Returns the position that lies so many line ends after {@code from}, or else the length. */
  static int afterLines(byte[] bytes, int from, int lines) {
    int at = from;
    for (int line = 0; line < lines && at < bytes.length; at++) {
      line += endsLine(bytes, at) ? 1 : 0;
    }
    return at;
  }

  boolean hasNext() {
    return !ended || pending.length > 0;
  }

  /** Returns the next chunk. It lies in {@code buffer}, of {@link #CHUNK_BYTES}, if it fits. */
  ByteBuffer next(CsvFormat format, byte[] buffer) throws IOException {
    for (int size = CHUNK_BYTES; ; size *= 2) {
      byte[] bytes =
          size == CHUNK_BYTES && pending.length <= size
              ? buffer
              : new byte[Math.max(size, pending.length)];
      int length = readInto(bytes);
      int end = ended ? length : lastRecordEnd(bytes, format);
      pending = Arrays.copyOfRange(bytes, end, length);
      if (end > 0 || ended) {
        return ByteBuffer.wrap(bytes).limit(end);
      }
      if (size >= CsvFormat.MAX_RECORD_BYTES) {
        throw new BadLine(
            1,
            "the record is longer than "
                + (CsvFormat.MAX_RECORD_BYTES >> 20)
                + " MiB. Is a quote left open? If quotes are text, "
                + CsvFormat.use("quote => ''"));
      }
    }
  }

  /** Returns how many bytes of the file, as it is on disk, have been read. */
  long position() throws IOException {
    return file.getChannel().position();
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  /** Returns whether a line ends with this byte. A CR at the very end may be half of a CRLF. */
  static boolean endsLine(byte[] bytes, int at) {
    return bytes[at] == '\n'
        || (bytes[at] == '\r' && at + 1 < bytes.length && bytes[at + 1] != '\n');
  }

  private void fill(int size) throws IOException {
    if (pending.length < size) {
      byte[] bytes = new byte[size];
      pending = Arrays.copyOf(bytes, readInto(bytes));
    }
  }

  /** Copies what is pending, reads on until the array is full, and returns the length. */
  private int readInto(byte[] bytes) throws IOException {
    System.arraycopy(pending, 0, bytes, 0, pending.length);
    int length =
        pending.length + text.readNBytes(bytes, pending.length, bytes.length - pending.length);
    ended |= length < bytes.length;
    return length;
  }

  /** Returns the position after the last line end outside quotes, or 0. */
  private static int lastRecordEnd(byte[] bytes, CsvFormat format) {
    int end = 0;
    for (int from = 0; from < bytes.length; ) {
      int open = format.quoted() ? openingQuote(bytes, from, format) : bytes.length;
      for (int at = open - 1; at >= from; at--) {
        if (endsLine(bytes, at)) {
          end = at + 1;
          break;
        }
      }
      int close = nextQuote(bytes, open + 1, format.quote());
      while (close + 1 < bytes.length && bytes[close + 1] == format.quote()) {
        close = nextQuote(bytes, close + 2, format.quote());
      }
      from = close + 1;
    }
    return end;
  }

  /** A quote opens a quotation only at the start of a field: {@code 5" disk} is plain text. */
  private static int openingQuote(byte[] bytes, int from, CsvFormat format) {
    for (int at = nextQuote(bytes, from, format.quote());
        at < bytes.length;
        at = nextQuote(bytes, at + 1, format.quote())) {
      int before = at - 1;
      while (format.padded() && before >= 0 && (bytes[before] == ' ' || bytes[before] == '\t')) {
        before--;
      }
      if (before < 0 || bytes[before] == format.separator() || endsLine(bytes, before)) {
        return at;
      }
    }
    return bytes.length;
  }

  private static int nextQuote(byte[] bytes, int from, char quote) {
    for (int at = from; at < bytes.length; at++) {
      if (bytes[at] == quote) {
        return at;
      }
    }
    return bytes.length;
  }
}
