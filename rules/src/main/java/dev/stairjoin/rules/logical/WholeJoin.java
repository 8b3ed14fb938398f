package dev.stairjoin.rules.logical;

import dev.stairjoin.rules.shape.Fields;
import dev.stairjoin.rules.shape.Refusal;
import dev.stairjoin.rules.table.SourceScan;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.Direction;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A join that is wanted whole, as a {@link ConfidenceJoin} whose rows all have the same score. */
public final class WholeJoin {
  private WholeJoin() {}

  /** Returns the relation as a ranked join, or else as it is if that would gain nothing. */
  public static RelNode of(RelNode rel) {
    ConfidenceJoin join = rel instanceof SourceScan ? null : flatten(rel);
    return join == null
            || (join.getInputs().size() == 1 && !(join.getInput(0) instanceof SourceScan))
        ? rel
        : join;
  }

  /** Returns the relation as a ranked join, or null if it is too large for one. */
  public static @Nullable ConfidenceJoin flatten(RelNode rel) {
    List<RexNode> score =
        List.of(rel.getCluster().getRexBuilder().makeApproxLiteral(BigDecimal.ONE));
    List<RelFieldCollation> order =
        List.of(new RelFieldCollation(0, Direction.DESCENDING, NullDirection.LAST));
    Flattener flattener = new Flattener(rel.getCluster().getRexBuilder());
    try {
      List<FlatJoin> branches =
          flattener.flatten(rel).stream().map(branch -> branch.withSortKeys(score)).toList();
      Fields fields = flattener.fields();
      return ConfidenceJoinRule.create(
          rel, fields, branches, new Goal(Goal.Kind.THRESHOLD, order, null, null));
    } catch (Refusal refusal) {
      return null;
    }
  }
}
