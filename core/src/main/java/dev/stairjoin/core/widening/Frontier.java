package dev.stairjoin.core.widening;

/**
 * The inputs of a join as {@link Corners} sees them: each in rank order, and read to some depth.
 * Whoever implements it holds the rows and the cut, on this machine or on many.
 */
public interface Frontier {
  int inputCount();

  /** How many rows an input has, or more if that is not yet known. */
  long size(int input);

  /** How many of its best rows are in its prefix. */
  long scanned(int input);

  /** Whether nothing is to be gained from it, whatever the cut. */
  boolean isExhausted(int input);

  /** Whether a result that uses this row, or a later one, may be wanted. */
  boolean isOpen(int input, long row);

  /** Prepares to scan about {@code rows} rows, and returns how many can be. */
  long fetch(int input, long rows);

  /** Extends its prefix to so many rows. */
  void scanTo(int input, long rows);
}
