package dev.stairjoin.rules.logical;

import dev.stairjoin.rules.shape.Casts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a branch's NULL padding and its own equalities settle: null tests, and the CASE
 * arms that hang on them. Unlike Calcite's simplifier it leaves arithmetic and comparisons exactly
 * as they are, so scores stay bit-identical, NaN included.
 */
public final class Folding extends RexShuttle {
  private final RexBuilder rex;

  /** Predicates whose truth is known. */
  private final Map<RexNode, Boolean> known;

  public Folding(RexBuilder rex, Map<RexNode, Boolean> known) {
    this.rex = rex;
    this.known = known;
  }

  /** Returns a branch with its expressions folded, or null if it can have no rows. */
  static @Nullable FlatJoin fold(FlatJoin branch, RexBuilder rex) {
    Folding folding = new Folding(rex, new HashMap<>());
    List<RexNode> conjuncts = new ArrayList<>();
    for (RexNode original : branch.conjuncts()) {
      RexNode folded = original.accept(folding);
      if (folded.isAlwaysFalse() || RexLiteral.isNullLiteral(folded)) {
        return null;
      }
      for (RexNode conjunct : RelOptUtil.conjunctions(folded)) {
        if (!conjuncts.contains(conjunct)) {
          conjuncts.add(conjunct);
          folding.learn(conjunct);
        }
      }
    }
    return branch.map(expression -> expression.accept(folding)).withConjuncts(conjuncts);
  }

  /** The columns of an equality that holds are not NULL. That reduces COALESCE(a.id, b.id). */
  private void learn(RexNode conjunct) {
    if (conjunct.isA(SqlKind.EQUALS)) {
      for (RexNode side : ((RexCall) conjunct).operands) {
        if (Casts.strip(side) instanceof RexInputRef column) {
          known.put(rex.makeCall(SqlStdOperatorTable.IS_NULL, column), false);
        }
      }
    }
  }

  @Override
  public RexNode visitCall(RexCall original) {
    Boolean truth = known.get(original);
    if (truth != null) {
      return rex.makeLiteral(truth);
    }
    RexCall call = (RexCall) super.visitCall(original);
    List<RexNode> operands = call.operands;
    return switch (call.getKind()) {
      case IS_NULL, IS_NOT_NULL -> nullTest(call);
      case AND -> RexUtil.composeConjunction(rex, operands);
      case OR -> RexUtil.composeDisjunction(rex, operands);
      case CASE -> choice(call);
      default ->
          (call.isA(SqlKind.CAST) || Strong.policy(call) == Strong.Policy.ANY)
                  && operands.stream().anyMatch(RexLiteral::isNullLiteral)
              ? rex.makeNullLiteral(call.getType())
              : call;
    };
  }

  private RexNode nullTest(RexCall test) {
    RexNode operand = Casts.strip(test.operands.get(0));
    boolean isNull = RexLiteral.isNullLiteral(operand);
    if (isNull
        || operand instanceof RexLiteral
        || (operand instanceof RexInputRef && !operand.getType().isNullable())
        || known.containsKey(rex.makeCall(SqlStdOperatorTable.IS_NULL, operand))) {
      return rex.makeLiteral(isNull == test.isA(SqlKind.IS_NULL));
    }
    return test;
  }

  private RexNode choice(RexCall call) {
    List<RexNode> kept = new ArrayList<>();
    int i = 0;
    for (; i + 1 < call.operands.size() && !isTrue(call.operands.get(i)); i += 2) {
      if (!(call.operands.get(i) instanceof RexLiteral)) {
        kept.addAll(call.operands.subList(i, i + 2));
      }
    }
    kept.add(call.operands.get(Math.min(i + 1, call.operands.size() - 1)));
    if (kept.size() == 1) {
      return rex.ensureType(call.getType(), kept.get(0), true);
    }
    return kept.equals(call.operands) ? call : call.clone(call.getType(), kept);
  }

  private static boolean isTrue(RexNode condition) {
    return condition instanceof RexLiteral && condition.isAlwaysTrue();
  }
}
