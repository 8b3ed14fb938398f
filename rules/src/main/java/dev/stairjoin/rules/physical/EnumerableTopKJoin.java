package dev.stairjoin.rules.physical;

import dev.stairjoin.rules.logical.ConfidenceJoin;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;

/** Returns the best k rows, best first. */
public final class EnumerableTopKJoin extends EnumerableConfidenceJoin {
  EnumerableTopKJoin(ConfidenceJoin join, RelTraitSet traits, List<RelNode> inputs, Method method) {
    super(join, traits, inputs, method);
  }
}
