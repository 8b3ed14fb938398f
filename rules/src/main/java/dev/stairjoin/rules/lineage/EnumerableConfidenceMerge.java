package dev.stairjoin.rules.lineage;

import dev.stairjoin.rules.code.Dialect;
import dev.stairjoin.rules.table.ArrayRows;
import java.lang.reflect.Method;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.Types;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.convert.ConverterRule;

/** A {@link ConfidenceMerge} that can run. */
final class EnumerableConfidenceMerge extends ConfidenceMerge implements EnumerableRel {
  static final RelOptRule RULE = new Rule();

  private EnumerableConfidenceMerge(RelTraitSet traits, RelNode input, ConfidenceMerge model) {
    super(traits, input, model.merging, model.demand);
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new EnumerableConfidenceMerge(traits, sole(inputs), this);
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    BlockBuilder block = new BlockBuilder();
    Result child = implementor.visitChild(this, 0, (EnumerableRel) input, Prefer.ARRAY);
    Expression rows =
        child.physType.convertTo(
            block.append("derivations", child.block),
            input.getRowType().getFieldCount() == 1 ? JavaRowFormat.SCALAR : JavaRowFormat.ARRAY);
    Dialect dialect = new Dialect(getCluster().getRexBuilder(), implementor.getConformance());
    Expression runner = implementor.stash(new MergeRunner(this, dialect), MergeRunner.class);
    Method run = Types.lookupMethod(MergeRunner.class, "run", DataContext.class, Enumerable.class);
    return ArrayRows.result(
        implementor,
        prefer,
        getRowType(),
        block,
        Expressions.call(runner, run, DataContext.ROOT, rows));
  }

  private static final class Rule extends ConverterRule {
    Rule() {
      super(
          Config.INSTANCE.withConversion(
              ConfidenceMerge.class,
              Convention.NONE,
              EnumerableConvention.INSTANCE,
              "EnumerableConfidenceMergeRule"));
    }

    @Override
    public RelNode convert(RelNode rel) {
      return new EnumerableConfidenceMerge(
          rel.getTraitSet().replace(EnumerableConvention.INSTANCE),
          convert(rel.getInput(0), EnumerableConvention.INSTANCE),
          (ConfidenceMerge) rel);
    }
  }
}
