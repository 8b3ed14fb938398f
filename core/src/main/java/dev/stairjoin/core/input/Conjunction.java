package dev.stairjoin.core.input;

import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Table;
import java.util.List;

/** Filters of one input, each tested only on the rows that passed those before it. */
public record Conjunction(List<Expression> parts) implements Expression {
  @Override
  public int inputs() {
    return parts.get(0).inputs();
  }

  @Override
  public int column() {
    return -1;
  }

  @Override
  public ColumnType type() {
    return ColumnType.OBJECT;
  }

  @Override
  public Object identity() {
    return parts.stream().map(Expression::identity).toList();
  }

  @Override
  public Evaluator bind(Table[] tables) {
    List<Evaluator> filters = parts.stream().map(part -> part.bind(tables)).toList();
    int input = input();
    return new Evaluator() {
      @Override
      public Object value(int[] tuple) {
        for (Evaluator filter : filters) {
          if (!filter.test(tuple)) {
            return false;
          }
        }
        return true;
      }

      @Override
      public void tests(Batch batch, boolean[] out) {
        int[] rows = batch.rows(input);
        for (Evaluator filter : filters) {
          Conditions.strike(filter, new int[input + 1], input, rows, 0, rows.length);
        }
        for (int i = 0; i < rows.length; i++) {
          out[i] = rows[i] >= 0;
        }
      }
    };
  }
}
