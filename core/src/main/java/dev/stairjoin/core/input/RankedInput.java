package dev.stairjoin.core.input;

import dev.stairjoin.core.column.Table;

/** An input that is read best first. Rows are numbered by rank, from 0. */
public interface RankedInput {
  /** More than any input has, with room to ask for one row more. */
  int UNKNOWN_SIZE = Integer.MAX_VALUE - 1;

  /** How many rows there are in all, or {@link #UNKNOWN_SIZE} until a prefix has come up short. */
  int size();

  /** Returns a table of at least the best {@code rows} rows, or of all if there are fewer. */
  Table prefix(int rows);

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
