package dev.stairjoin.rules.embed;

import dev.stairjoin.rules.Plan;
import dev.stairjoin.rules.lower.Parameter;
import dev.stairjoin.rules.naive.Variables;
import dev.stairjoin.rules.table.ArrayRows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/**
 * A finished plan as a table. It is a leaf to the host's planner, which so cannot lose its order.
 */
public final class PlannedTable extends AbstractTable implements TranslatableTable {
  private final Plan plan;
  private final RelDataType columns;
  private final List<Parameter> parameters;

  PlannedTable(Plan plan, RelDataType columns, List<Parameter> parameters) {
    this.plan = plan;
    this.columns = columns;
    this.parameters = parameters;
  }

  RelDataType parameterType(int index) {
    return parameters.get(index).type();
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    return columns;
  }

  @Override
  public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
    return new StairjoinQuery(context.getCluster());
  }

  /** Checks the parameters, and runs the plan. Generated code calls this. */
  public Enumerable<@Nullable Object[]> run(DataContext context) {
    Map<String, Object> checked = new HashMap<>();
    for (int i = 0; i < parameters.size(); i++) {
      Object value = parameters.get(i).check(context.get("?" + i));
      if (value != null) {
        checked.put("?" + i, value);
      }
    }
    return plan.run(new Variables(context, checked));
  }

  private final class StairjoinQuery extends AbstractRelNode implements EnumerableRel {
    StairjoinQuery(RelOptCluster cluster) {
      super(cluster, cluster.traitSetOf(EnumerableConvention.INSTANCE));
      rowType = columns;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
      return super.explainTerms(writer).item("plan", "\n" + plan.explain());
    }

    @Override
    public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
      Expression table = implementor.stash(PlannedTable.this, PlannedTable.class);
      Expression rows = Expressions.call(table, "run", DataContext.ROOT);
      return ArrayRows.result(implementor, prefer, columns, new BlockBuilder(), rows);
    }
  }
}
