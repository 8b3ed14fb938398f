package dev.stairjoin.rules.physical;

import dev.stairjoin.rules.logical.ConfidenceJoin;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;

/** Returns the rows whose score passes a threshold, in any order. */
public final class EnumerableThresholdJoin extends EnumerableConfidenceJoin {
  EnumerableThresholdJoin(
      ConfidenceJoin join, RelTraitSet traits, List<RelNode> inputs, Method method) {
    super(join, traits, inputs, method);
  }
}
