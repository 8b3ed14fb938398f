package dev.stairjoin.rules.physical;

import dev.stairjoin.rules.logical.ConfidenceJoin;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;

/** Streams rows best first, down to a threshold if there is one. */
public final class EnumerableSortedJoin extends EnumerableConfidenceJoin {
  EnumerableSortedJoin(
      ConfidenceJoin join, RelTraitSet traits, List<RelNode> inputs, Method method) {
    super(join, traits, inputs, method);
  }
}
