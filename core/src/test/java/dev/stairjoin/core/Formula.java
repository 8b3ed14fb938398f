package dev.stairjoin.core;

import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.input.Expression;
import java.util.function.Function;

/** An expression written in Java, over tables whose columns are all DOUBLE. */
public record Formula(int inputs, int column, Function<Cells, Object> body) implements Expression {
  /** The values of one tuple. */
  public interface Cells {
    Double get(int input, int column);
  }

  public static Formula column(int input, int column) {
    return new Formula(1 << input, column, cells -> cells.get(input, column));
  }

  public static Formula of(int inputs, Function<Cells, Object> body) {
    return new Formula(inputs, -1, body);
  }

  @Override
  public ColumnType type() {
    return ColumnType.DOUBLE;
  }

  @Override
  public Object identity() {
    return this;
  }

  @Override
  public Evaluator bind(Table[] tables) {
    return new Evaluator() {
      @Override
      public Object value(int[] tuple) {
        return body.apply((input, index) -> (Double) tables[input].column(index).get(tuple[input]));
      }
    };
  }
}
