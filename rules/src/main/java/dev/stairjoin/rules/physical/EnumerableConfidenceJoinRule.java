package dev.stairjoin.rules.physical;

import dev.stairjoin.rules.Settings;
import dev.stairjoin.rules.logical.ConfidenceJoin;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.convert.ConverterRule;

/** Implements a {@link ConfidenceJoin} by the method that costs, or the settings, call for. */
public final class EnumerableConfidenceJoinRule extends ConverterRule {
  private final Settings settings;

  public EnumerableConfidenceJoinRule(Settings settings) {
    super(
        Config.INSTANCE.withConversion(
            ConfidenceJoin.class,
            Convention.NONE,
            EnumerableConvention.INSTANCE,
            "EnumerableConfidenceJoinRule"));
    this.settings = settings;
  }

  @Override
  public EnumerableConfidenceJoin convert(RelNode rel) {
    ConfidenceJoin join = (ConfidenceJoin) rel;
    RelTraitSet unordered = join.getCluster().traitSetOf(EnumerableConvention.INSTANCE);
    List<RelNode> inputs =
        join.getInputs().stream().map(input -> convert(input, unordered)).toList();
    return EnumerableConfidenceJoin.of(
        join,
        join.getTraitSet().replace(EnumerableConvention.INSTANCE),
        inputs,
        Method.choose(join, settings));
  }
}
