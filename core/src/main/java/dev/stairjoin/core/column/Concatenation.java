package dev.stairjoin.core.column;

import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.StairjoinException;
import java.util.List;
import java.util.function.IntConsumer;

/** Copies columns end to end into arrays of the exact size, on all cores. */
final class Concatenation {
  private final List<Column> pieces;

  /** The first row of each piece, and then the size. */
  private final int[] starts;

  private final int size;

  Concatenation(List<Column> pieces) {
    this.pieces = pieces;
    starts = new int[pieces.size() + 1];
    for (int p = 0; p < pieces.size(); p++) {
      if (pieces.get(p).size() > Capacity.MAX - starts[p]) {
        throw new StairjoinException("A table holds at most " + Capacity.MAX + " rows");
      }
      starts[p + 1] = starts[p] + pieces.get(p).size();
    }
    size = starts[pieces.size()];
  }

  Column as(ColumnType type) {
    return switch (type) {
      case INT -> ints(type);
      case LONG -> pieces.stream().allMatch(IntColumn.class::isInstance) ? ints(type) : longs();
      case DOUBLE -> doubles();
      case STRING -> strings();
      case OBJECT -> objects();
    };
  }

  private Column ints(ColumnType type) {
    int[] values = new int[size];
    eachPiece(
        p -> {
          Column piece = pieces.get(p);
          for (int row = 0; row < piece.size(); row++) {
            values[starts[p] + row] = (int) piece.getLong(row);
          }
        });
    return new IntColumn(type, values, size, nulls());
  }

  private Column longs() {
    long[] values = new long[size];
    eachPiece(
        p -> {
          Column piece = pieces.get(p);
          for (int row = 0; row < piece.size(); row++) {
            values[starts[p] + row] = piece.getLong(row);
          }
        });
    return new LongColumn(values, size, nulls());
  }

  private Column doubles() {
    double[] values = new double[size];
    eachPiece(
        p -> {
          Column piece = pieces.get(p);
          for (int row = 0; row < piece.size(); row++) {
            values[starts[p] + row] = piece.getDouble(row);
          }
        });
    return new DoubleColumn(values, size, nulls());
  }

  private Column strings() {
    StringUnion union =
        new StringUnion(
            pieces.stream()
                .map(piece -> ((StringDictionary) piece.dictionary()).strings())
                .toList());
    int[] codes = new int[size];
    eachPiece(
        p -> {
          Column piece = pieces.get(p);
          for (int row = 0; row < piece.size(); row++) {
            if (!piece.isNull(row)) {
              codes[starts[p] + row] = union.position(p, (int) piece.code(row));
            }
          }
        });
    long[] nulls = nulls();
    // In a column of unique strings, such as a key, the codes need no memory.
    Column entries =
        nulls.length == 0 && countsUp(codes)
            ? Column.rowNumbers(size)
            : new IntColumn(ColumnType.INT, codes, size, nulls);
    return new DictionaryColumn(entries, new StringDictionary(union.strings(), size));
  }

  private Column objects() {
    Column packed =
        DecimalColumn.concat(pieces, numbers -> Column.concat(ColumnType.LONG, numbers));
    if (packed != null) {
      return packed;
    }
    ColumnBuilder builder = new ColumnBuilder(ColumnType.OBJECT);
    for (Column piece : pieces) {
      for (int row = 0; row < piece.size(); row++) {
        builder.add(piece.get(row));
      }
    }
    return builder.build();
  }

  private long[] nulls() {
    long[] nulls = Nulls.NONE;
    for (int p = 0; p < pieces.size(); p++) {
      Column piece = pieces.get(p);
      for (int row = piece.hasNulls() ? piece.size() - 1 : -1; row >= 0; row--) {
        if (piece.isNull(row)) {
          nulls = Nulls.set(nulls, starts[p] + row);
        }
      }
    }
    return nulls;
  }

  private static boolean countsUp(int[] codes) {
    for (int row = 0; row < codes.length; row++) {
      if (codes[row] != row) {
        return false;
      }
    }
    return true;
  }

  private void eachPiece(IntConsumer task) {
    int parts = Parallel.parts(size);
    Parallel.each(
        parts,
        part -> {
          for (int p = part; p < pieces.size(); p += parts) {
            task.accept(p);
          }
        });
  }
}
