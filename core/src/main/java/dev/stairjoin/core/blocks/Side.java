package dev.stairjoin.core.blocks;

/** The two inputs of a block join. R numbers the rows of the grid, and S its columns. */
enum Side {
  R(0),
  S(1);

  final int input;

  Side(int input) {
    this.input = input;
  }

  Side other() {
    return this == R ? S : R;
  }
}
