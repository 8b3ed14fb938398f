package dev.stairjoin.rules.physical;

import dev.stairjoin.core.Algorithm;
import dev.stairjoin.rules.code.Dialect;
import dev.stairjoin.rules.logical.ConfidenceJoin;
import dev.stairjoin.rules.table.ArrayRows;
import dev.stairjoin.rules.table.SourceScan;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.sql.validate.SqlConformance;

/** A {@link ConfidenceJoin} with a {@link Method}. The subclasses name its goal in plans. */
public abstract class EnumerableConfidenceJoin extends ConfidenceJoin implements EnumerableRel {
  private final Method method;

  EnumerableConfidenceJoin(
      ConfidenceJoin join, RelTraitSet traits, List<RelNode> inputs, Method method) {
    super(join.getCluster(), traits, inputs, join.branches(), join.goal(), join.getRowType());
    this.method = method;
  }

  static EnumerableConfidenceJoin of(
      ConfidenceJoin join, RelTraitSet traits, List<RelNode> inputs, Method method) {
    return switch (join.goal().kind()) {
      case THRESHOLD -> new EnumerableThresholdJoin(join, traits, inputs, method);
      case TOP_K -> new EnumerableTopKJoin(join, traits, inputs, method);
      case SORTED -> new EnumerableSortedJoin(join, traits, inputs, method);
    };
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return of(this, traits, inputs, method);
  }

  @Override
  protected void explainAlgorithm(RelWriter writer) {
    writer
        .item("algorithm", method.algorithm())
        .itemIf("block_rows", method.blockRows(), method.algorithm() != Algorithm.WIDENING)
        .itemIf("scan_rows", method.scanRows(), method.algorithm() == Algorithm.BLOCKS)
        .itemIf("strategy", method.strategy(), !constraints(branches().get(0)).isEmpty());
  }

  public JoinRunner runner(SqlConformance conformance) {
    return new JoinRunner(this, method, new Dialect(getCluster().getRexBuilder(), conformance));
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    BlockBuilder block = new BlockBuilder();
    List<Expression> loaded = new ArrayList<>();
    for (int i = 0; i < getInputs().size(); i++) {
      if (!(getInput(i) instanceof SourceScan)) {
        Result input = implementor.visitChild(this, i, (EnumerableRel) getInput(i), Prefer.ARRAY);
        Expression rows = block.append("input" + i, input.block);
        loaded.add(
            getInput(i).getRowType().getFieldCount() == 1
                ? input.physType.convertTo(rows, JavaRowFormat.SCALAR)
                : input.physType.convertTo(rows, JavaRowFormat.ARRAY));
      }
    }
    Expression runner = implementor.stash(runner(implementor.getConformance()), JoinRunner.class);
    Expression rows =
        Expressions.call(
            runner, "run", DataContext.ROOT, Expressions.newArrayInit(Enumerable.class, loaded));
    return ArrayRows.result(implementor, prefer, getRowType(), block, rows);
  }
}
