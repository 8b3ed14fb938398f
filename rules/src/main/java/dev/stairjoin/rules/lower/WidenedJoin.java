package dev.stairjoin.rules.lower;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** A join whose inputs have gained columns after their own. */
final class WidenedJoin {
  private final RelNode joined;
  private final RelNode original;
  private final int rightStart;

  /** Rebuilds a {@link Join} or a {@link Correlate} on wider inputs. */
  WidenedJoin(RelNode original, RelNode left, RelNode right) {
    this.original = original;
    this.rightStart = left.getRowType().getFieldCount();
    int leftWidth = width(0);
    if (!(original instanceof Join join)) {
      this.joined = original.copy(original.getTraitSet(), List.of(left, right));
    } else if (rightStart == leftWidth || join.getVariablesSet().isEmpty()) {
      RexNode condition = RexUtil.shift(join.getCondition(), leftWidth, rightStart - leftWidth);
      this.joined =
          join.copy(
              join.getTraitSet(),
              Lowering.lowerCondition(condition),
              left,
              right,
              join.getJoinType(),
              false);
    } else {
      throw Refusal.of("a join with a correlated sub-query in ON", "Move the sub-query to WHERE");
    }
  }

  RelNode rel() {
    return joined;
  }

  /** Returns where a column of the right input is in the joined row. */
  int fromRight(int column) {
    return rightStart + column;
  }

  /** Starts a projection with the columns of the original join. */
  Projection ownColumns() {
    Projection projection = Projection.ofFirst(joined, width(0));
    IntStream.range(0, width(1)).map(this::fromRight).forEach(projection::append);
    return projection;
  }

  private int width(int input) {
    return original.getInput(input).getRowType().getFieldCount();
  }
}
