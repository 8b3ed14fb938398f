package dev.stairjoin.rules.shape;

import dev.stairjoin.core.score.Score.Operator;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Recognises LEAST, GREATEST and COALESCE, which Calcite has turned into CASE before any rule runs.
 *
 * <p>It reads the CASE as if none of its values were NULL. What is left of COALESCE is its first
 * value. What is left of LEAST picks each value if it is below all later ones, and that yields a
 * minimum whoever wrote it. The operation returned makes the analysis verify that none is NULL.
 */
final class CaseShapes {
  private final List<RexNode> values = new ArrayList<>();

  /** For each value, the comparisons under which it is picked. */
  private final List<List<RexNode>> guards = new ArrayList<>();

  /** What has been taken to be not NULL. */
  private final List<RexNode> assumed = new ArrayList<>();

  private CaseShapes() {}

  static @Nullable Operation recognize(RexCall call) {
    return new CaseShapes().read(call.operands);
  }

  private @Nullable Operation read(List<RexNode> operands) {
    for (int i = 0; i < operands.size(); i += 2) {
      boolean isElse = i == operands.size() - 1;
      List<RexNode> guard = isElse ? List.of() : withoutNullTests(operands.get(i));
      if (guard != null) {
        guards.add(guard);
        values.add(operands.get(isElse ? i : i + 1));
        if (guard.isEmpty()) {
          break;
        }
      }
    }
    if (!assumed.stream().allMatch(test -> values.stream().anyMatch(v -> isNullWith(v, test)))) {
      return null;
    }
    if (values.size() == 1) {
      return new Operation(Operator.COALESCE, values);
    }
    boolean strict = isStrict(operands);
    if (picks(SqlKind.LESS_THAN, SqlKind.LESS_THAN_OR_EQUAL)) {
      return new Operation(strict ? Operator.LEAST : Operator.LEAST_KNOWN, values);
    }
    if (picks(SqlKind.GREATER_THAN, SqlKind.GREATER_THAN_OR_EQUAL)) {
      return new Operation(strict ? Operator.GREATEST : Operator.GREATEST_KNOWN, values);
    }
    return null;
  }

  /** Returns the conjuncts that remain if nothing is NULL, or null if the condition then fails. */
  private @Nullable List<RexNode> withoutNullTests(RexNode condition) {
    List<RexNode> rest = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(condition)) {
      List<RexNode> choices = new ArrayList<>(RelOptUtil.disjunctions(conjunct));
      choices.removeIf(choice -> assume(choice, SqlKind.IS_NULL));
      if (choices.isEmpty()) {
        return null;
      }
      if (choices.stream().noneMatch(choice -> assume(choice, SqlKind.IS_NOT_NULL))) {
        rest.add(choices.size() == 1 ? choices.get(0) : conjunct);
      }
    }
    return rest;
  }

  private boolean assume(RexNode test, SqlKind kind) {
    return test.isA(kind) && assumed.add(((RexCall) test).operands.get(0));
  }

  /** Whether the CASE begins by returning NULL if any value is NULL. */
  private boolean isStrict(List<RexNode> operands) {
    List<RexNode> tested = new ArrayList<>();
    for (RexNode test : RelOptUtil.disjunctions(operands.get(0))) {
      if (test.isA(SqlKind.IS_NULL)) {
        tested.add(Casts.strip(((RexCall) test).operands.get(0)));
      }
    }
    return RexLiteral.isNullLiteral(operands.get(1))
        && values.stream()
            .allMatch(v -> !v.getType().isNullable() || tested.contains(Casts.strip(v)));
  }

  private boolean picks(SqlKind strictly, SqlKind orEqual) {
    for (int i = 0; i < values.size(); i++) {
      List<RexNode> unmet = new ArrayList<>(values.subList(i + 1, values.size()));
      for (RexNode test : guards.get(i)) {
        if (!(test instanceof RexCall call) || !call.isA(SqlKind.BINARY_COMPARISON)) {
          return false;
        }
        boolean forward = isSame(call.operands.get(0), values.get(i));
        SqlKind kind = forward ? call.getKind() : call.getKind().reverse();
        RexNode other = call.operands.get(forward ? 1 : 0);
        if (!isSame(call.operands.get(forward ? 0 : 1), values.get(i))
            || (kind != strictly && kind != orEqual)
            || !unmet.removeIf(later -> isSame(later, other))) {
          return false;
        }
      }
      if (!unmet.isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private static boolean isSame(RexNode a, RexNode b) {
    RexNode x = Casts.strip(a);
    RexNode y = Casts.strip(b);
    if (x instanceof RexLiteral first && y instanceof RexLiteral second) {
      BigDecimal m = Operation.isNumber(x.getType()) ? first.getValueAs(BigDecimal.class) : null;
      BigDecimal n = Operation.isNumber(y.getType()) ? second.getValueAs(BigDecimal.class) : null;
      return m != null && n != null && m.compareTo(n) == 0;
    }
    return x.equals(y);
  }

  /** Whether {@code value} is NULL whenever {@code part} is. */
  private static boolean isNullWith(RexNode value, RexNode part) {
    return isSame(value, part)
        || (value instanceof RexCall call
            && Strong.policy(call) == Strong.Policy.ANY
            && call.operands.stream().anyMatch(operand -> isNullWith(operand, part)));
  }
}
