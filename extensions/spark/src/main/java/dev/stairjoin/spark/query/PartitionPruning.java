package dev.stairjoin.spark.query;

import static dev.stairjoin.spark.interop.Scala.list;

import dev.stairjoin.spark.interop.Catalyst;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Spots a join in which Spark reads only the partitions of one table that match the filtered rows
 * of another. A survey would read them all, which can cost far more than floors save.
 */
final class PartitionPruning {
  private PartitionPruning() {}

  static boolean appliesTo(JoinTree join) {
    if (!SQLConf.get().dynamicPartitionPruningEnabled()) {
      return false;
    }
    List<JoinInput> inputs = join.inputs();
    List<Expression> equalities =
        join.conditions().stream().filter(EqualTo.class::isInstance).toList();
    return inputs.stream()
        .filter(input -> equalities.stream().anyMatch(key -> readsPartitionColumn(key, input)))
        .anyMatch(
            pruned ->
                inputs.stream().anyMatch(i -> i != pruned && filtersOwnColumns(i, equalities)));
  }

  private static boolean readsPartitionColumn(Expression key, JoinInput input) {
    Expression traced = input.trace(key);
    for (LogicalPlan leaf : list(input.source().collectLeaves())) {
      if (leaf instanceof LogicalRelation table
          && table.relation() instanceof HadoopFsRelation files) {
        List<String> names = Arrays.asList(files.partitionSchema().fieldNames());
        if (list(leaf.output()).stream()
            .anyMatch(c -> names.contains(c.name()) && traced.references().contains(c))) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * A filter on a join key is not counted: the optimiser has already copied it to the other side.
   */
  private static boolean filtersOwnColumns(JoinInput input, List<Expression> equalities) {
    return input.source() instanceof Filter filter
        && Catalyst.conjuncts(filter.condition()).stream()
            .filter(test -> !(test instanceof IsNotNull))
            .anyMatch(
                test ->
                    equalities.stream()
                        .noneMatch(
                            key -> test.references().subsetOf(input.trace(key).references())));
  }
}
