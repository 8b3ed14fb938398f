package dev.stairjoin.storage;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.Spool;
import org.jspecify.annotations.Nullable;

/**
 * One column of one chunk, under one reading.
 *
 * @param wide whether it holds doubles or timestamps, not integers or dates
 * @param hasValue whether any row is not NULL
 * @param hasMarker whether a word such as NA was read as NULL
 * @param proved whether a value ruled out the rival reading
 * @param doubt the first value to which the rival reading gives another meaning
 */
record Piece(
    Reading reading,
    Column values,
    boolean wide,
    boolean hasValue,
    boolean hasMarker,
    boolean proved,
    @Nullable Doubt doubt) {
  /** Returns the same piece, with its values where the spool keeps them. */
  Piece keptIn(Spool spool) {
    return new Piece(reading, spool.keep(values), wide, hasValue, hasMarker, proved, doubt);
  }

  /** A value, and its line in the chunk. */
  record Doubt(long line, String value) {}
}
