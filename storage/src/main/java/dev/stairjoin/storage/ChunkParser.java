package dev.stairjoin.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the records of one chunk, and hands their fields to the builders of their columns. */
final class ChunkParser extends RecordHandler {
  private final CsvFormat format;
  private final boolean watchesQuotes;
  private final boolean keepsEmptyText;
  private final boolean keepsBlankRows;
  private final boolean takesShortRows;
  private final char @Nullable [] nullText;

  /** Null for a column that is already read. */
  private final @Nullable PieceBuilder[] builders;

  /** A record may leave out the unnamed columns at the end of the header. */
  private final int named;

  private boolean inHeader;
  private int fields;

  /** Blank fields wait for one that is not, because a record of only blanks is no row. */
  private int stored;

  private int rows;
  private boolean sawQuotedField;
  private boolean sawBareQuote;

  ChunkParser(Sniffer.Layout layout, @Nullable PieceBuilder[] builders, boolean startsFile) {
    this.format = layout.format();
    this.watchesQuotes = layout.quotesInDoubt();
    this.builders = builders;
    this.inHeader = startsFile && layout.options().hasHeader();
    this.keepsEmptyText = !layout.quotesAll();
    this.keepsBlankRows = layout.options().keepBlankRows();
    this.takesShortRows = layout.options().shortRows();
    String marker = layout.options().nullText();
    this.nullText = marker == null ? null : marker.toCharArray();
    List<String> names = layout.names();
    int count = names.size();
    while (count > 1 && names.get(count - 1).isBlank()) {
      count--;
    }
    this.named = count;
  }

  void parse(ByteBuffer chunk) {
    InputStream bytes = new ByteArrayInputStream(chunk.array(), chunk.arrayOffset(), chunk.limit());
    try {
      read(new InputStreamReader(bytes, UTF_8.newDecoder()), format, false);
    } catch (UncheckedIOException e) {
      throw notUtf8(chunk);
    } catch (CsvParseException e) {
      // FastCSV wraps what its handler throws, and counts lines from the start of the chunk.
      Throwables.throwIfUnchecked(e.getCause() == null ? badQuote(e) : e.getCause());
      throw e;
    }
  }

  int rows() {
    return rows;
  }

  boolean sawQuotedField() {
    return sawQuotedField;
  }

  /** Returns whether a field held a quote without being quoted, which no spreadsheet writes. */
  boolean sawBareQuote() {
    return sawBareQuote;
  }

  @Override
  protected void addField(char[] text, int offset, int length, boolean quoted) {
    int column = fields++;
    int end = offset + length;
    int start = quoted ? offset : Spaces.skip(text, offset, end);
    if ((start == end && !(quoted && keepsEmptyText)) || inHeader) {
      return;
    }
    if (watchesQuotes) {
      watchQuotes(text, start, end, quoted);
    }
    storeNulls(column);
    stored = column + 1;
    PieceBuilder builder = column < builders.length ? builders[column] : null;
    if (builder != null && isNullText(text, start, end)) {
      builder.addNull();
    } else if (builder != null) {
      boolean trims = format.padded() && !quoted;
      builder.add(
          text, trims ? start : offset, trims ? Spaces.skipBack(text, start, end) : end, line());
    }
  }

  @Override
  boolean endRecord() {
    if (stored > 0 || (keepsBlankRows && !inHeader && Math.max(1, fields) == named)) {
      if ((Math.max(1, fields) < named && !takesShortRows) || fields > builders.length) {
        throw ragged();
      }
      storeNulls(builders.length);
      rows++;
    }
    inHeader = false;
    fields = 0;
    stored = 0;
    return true;
  }

  private boolean isNullText(char[] text, int from, int to) {
    return nullText != null
        && Arrays.equals(text, from, Spaces.skipBack(text, from, to), nullText, 0, nullText.length);
  }

  private void storeNulls(int upTo) {
    for (int column = stored; column < upTo && column < builders.length; column++) {
      PieceBuilder builder = builders[column];
      if (builder != null) {
        builder.addNull();
      }
    }
  }

  private void watchQuotes(char[] text, int from, int to, boolean quoted) {
    sawQuotedField |= quoted;
    for (int i = from; i < to && !quoted && !sawBareQuote; i++) {
      sawBareQuote = text[i] == '"';
    }
  }

  private BadLine ragged() {
    String separator = format.separator() == '\t' ? "a tab" : "'" + format.separator() + "'";
    return new BadLine(
        line(),
        "the row has %d field%s, but the header on line %d has %d%s. If the layout was misjudged, %s"
            .formatted(
                fields,
                fields == 1 ? "" : "s",
                format.headerLine(),
                named,
                fields > named ? ". Put values that hold " + separator + " in double quotes" : "",
                CsvFormat.use("separator, quote or skip_lines")));
  }

  private BadLine badQuote(CsvParseException e) {
    return new BadLine(
        line(),
        (String.valueOf(e.getMessage()).startsWith("Unclosed")
                ? "a quote is opened and never closed"
                : "text follows a closing quote. Close each quoted value, and double any quote inside it")
            + ". If quotes are text, "
            + CsvFormat.use("quote => ''"));
  }

  private static BadLine notUtf8(ByteBuffer chunk) {
    ByteBuffer bytes = chunk.duplicate();
    CharBuffer valid = CharBuffer.allocate(bytes.limit());
    UTF_8.newDecoder().decode(bytes, valid, true);
    long line = (valid.flip() + "?").lines().count();
    return new BadLine(
        line,
        "the byte 0x%02X is not valid UTF-8. Save the file as CSV in UTF-8, or %s"
            .formatted(
                bytes.get(), CsvFormat.use("an encoding, as in encoding => 'windows-1252'")));
  }
}
