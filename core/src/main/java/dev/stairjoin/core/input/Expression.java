package dev.stairjoin.core.input;

import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Table;

/** A deterministic scalar expression over one row of each input, supplied by the host engine. */
public interface Expression {
  /** The bit set of the inputs that it reads. */
  int inputs();

  /** The column of its one input that it merely returns, or -1 if it computes something. */
  int column();

  /**
   * A column with which it never falls, being NULL exactly where that is, or -1 if none is known.
   */
  default int follows() {
    return column();
  }

  ColumnType type();

  /** Equal for two expressions only if they compute the same values from the same table. */
  Object identity();

  /** Returns an evaluator that reads input {@code i} from {@code tables[i]}. */
  Evaluator bind(Table[] tables);

  /** Throws if the execution has been canceled. A pass over a whole table calls it now and then. */
  default void poll() {}

  /** The first of the inputs that it reads. */
  default int input() {
    return Integer.numberOfTrailingZeros(inputs());
  }
}
