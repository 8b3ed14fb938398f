package dev.stairjoin.core.input;

import dev.stairjoin.core.column.Table;
import java.util.function.Predicate;

/** An input that is read best first. Rows are numbered by rank, from 0. */
public interface RankedInput {
  /** More than any input has, with room to ask for one row more. */
  int UNKNOWN_SIZE = Integer.MAX_VALUE - 1;

  /** How many rows there are in all, or {@link #UNKNOWN_SIZE} until a prefix has come up short. */
  int size();

  /** Returns a table of at least the best {@code rows} rows, or of all if there are fewer. */
  Table prefix(int rows);

  /** Returns a table, if there are rows, whose first has a term no worse than any. */
  default Table best() {
    return prefix(1);
  }

  /**
   * Before the first read, allows the input to end at a useless row, and so to spare fetching it.
   *
   * @param useless judges the term of a table's first row; if it holds, it holds for all later rows
   */
  default void stopAt(Predicate<Table> useless) {}

  /** Returns a table as an input whose rows are all equally good, or are in order already. */
  static RankedInput asStored(Table table) {
    return new RankedInput() {
      @Override
      public int size() {
        return table.size();
      }

      @Override
      public Table prefix(int rows) {
        return table;
      }
    };
  }
}
