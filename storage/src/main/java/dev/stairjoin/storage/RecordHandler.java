package dev.stairjoin.storage;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Receives fields from FastCSV as ranges of its buffer, with no object made for each. */
abstract class RecordHandler extends CsvCallbackHandler<Boolean> {
  private long line = 1;

  /** Takes the end of a record, and returns whether to read on. */
  abstract boolean endRecord();

  /** Returns the line on which the current record starts, from 1. */
  final long line() {
    return line;
  }

  /** Returns false if {@link #endRecord} stopped it early. */
  final boolean read(Reader text, CsvFormat format, boolean mayBeCutShort) {
    CsvReader<Boolean> reader =
        CsvReader.builder()
            .fieldSeparator(format.separator())
            .quoteCharacter(format.quote())
            .trimWhitespacesAroundQuotes(format.padded())
            .allowUnclosedQuote(mayBeCutShort)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(2 * CsvFormat.MAX_RECORD_BYTES)
            .build(this, text);
    // The reader runs until it is given a record, which buildRecord does only to stop it.
    return !reader.iterator().hasNext();
  }

  @Override
  protected final void beginRecord(long startingLine) {
    line = startingLine;
  }

  @Override
  protected final @Nullable Boolean buildRecord() {
    return endRecord() ? null : true;
  }

  @Override
  protected final RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected final int getFieldCount() {
    return 0;
  }

  @Override
  protected final void setComment(char[] buffer, int offset, int length) {}

  @Override
  protected final void setEmpty() {}
}
