package dev.stairjoin.rules.logical;

import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Which of a ranked join's rows are wanted.
 *
 * @param order the direction of each sort key. A threshold has one, which says which way passes.
 */
public record Goal(
    Kind kind, List<RelFieldCollation> order, @Nullable RexNode offset, @Nullable RexNode fetch) {

  /** The stopping policies. The two ordered ones may have a threshold as well. */
  public enum Kind {
    THRESHOLD,
    TOP_K,
    SORTED
  }

  public boolean isDescending() {
    return order.get(0).direction.isDescending();
  }
}
