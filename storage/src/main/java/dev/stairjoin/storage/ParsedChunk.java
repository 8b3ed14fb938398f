package dev.stairjoin.storage;

import dev.stairjoin.core.column.Spool;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The pieces of one chunk. A piece is parsed again when its column's reading has changed. */
final class ParsedChunk {
  private final @Nullable Piece[] pieces;
  private final Spool spool;
  private int rows;
  private long lines;
  private boolean sawQuotedField;
  private boolean sawBareQuote;

  ParsedChunk(int columns, int expectedRows, Spool spool) {
    this.spool = spool;
    this.pieces = new Piece[columns];
    this.rows = expectedRows;
  }

  /** Parses the columns that are missing or stale, until none is. */
  void update(ByteBuffer bytes, Sniffer.Layout layout, List<Candidates> columns, boolean first) {
    while (isStale(columns)) {
      @Nullable PieceBuilder[] builders = new PieceBuilder[pieces.length];
      for (int c = 0; c < pieces.length; c++) {
        builders[c] = isStale(columns, c) ? new PieceBuilder(columns.get(c), rows) : null;
      }
      ChunkParser parser = new ChunkParser(layout, builders, first);
      parser.parse(bytes);
      for (int c = 0; c < pieces.length; c++) {
        PieceBuilder builder = builders[c];
        if (builder != null) {
          Piece piece = builder.build();
          pieces[c] = piece == null ? null : piece.keptIn(spool);
        }
      }
      rows = parser.rows();
      lines = parser.line() - 1;
      sawQuotedField = parser.sawQuotedField();
      sawBareQuote = parser.sawBareQuote();
    }
  }

  boolean isStale(List<Candidates> columns) {
    for (int c = 0; c < pieces.length; c++) {
      if (isStale(columns, c)) {
        return true;
      }
    }
    return false;
  }

  private boolean isStale(List<Candidates> columns, int column) {
    Piece piece = pieces[column];
    return piece == null || piece.reading() != columns.get(column).best();
  }

  Piece piece(int column) {
    return Objects.requireNonNull(pieces[column]);
  }

  /** Lets go of a piece that has been copied. */
  void release(int column) {
    pieces[column] = null;
  }

  int rows() {
    return rows;
  }

  long lines() {
    return lines;
  }

  boolean sawQuotedField() {
    return sawQuotedField;
  }

  boolean sawBareQuote() {
    return sawBareQuote;
  }
}
