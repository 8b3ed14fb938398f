package dev.stairjoin.core.join;

import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.input.RankedInput;
import java.util.List;

/** Tells each input which of its rows miss a threshold even with the best row of every other. */
final class Floors {
  private Floors() {}

  /** The score must be monotone, with NULLs last. {@code floor} is the least rank that passes. */
  static void offer(List<RankedInput> inputs, Expression score, SortKey order, long floor) {
    for (int i = 0; i < inputs.size(); i++) {
      int own = i;
      inputs
          .get(own)
          .stopAt(
              row -> {
                Table[] corner = new Table[inputs.size()];
                for (int input = 0; input < corner.length; input++) {
                  corner[input] = input == own ? row : inputs.get(input).best();
                  if (corner[input].size() == 0) {
                    return true;
                  }
                }
                return order.rank(score.bind(corner).key(new int[corner.length])) < floor;
              });
    }
  }
}
