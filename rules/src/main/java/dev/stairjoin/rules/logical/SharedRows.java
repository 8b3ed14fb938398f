package dev.stairjoin.rules.logical;

import dev.stairjoin.rules.shape.Casts;
import dev.stairjoin.rules.shape.Fields;
import dev.stairjoin.rules.table.SourceScan;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Splits a self-join by which of its aliases share a row.
 *
 * <p>A row joined with itself counts once, so the confidence tests row identities, and is not a
 * function of the inputs' scores: 0.6 with itself beats 0.7 times 0.7. Within each case it is a
 * plain product again. Where two scans of a table share their row, they become one input.
 */
final class SharedRows {
  private final RexBuilder rex;
  private final Fields fields;

  SharedRows(RexBuilder rex, Fields fields) {
    this.rex = rex;
    this.fields = fields;
  }

  /** Adds the cases of a branch to a list. The first is the one in which all rows differ. */
  void split(FlatJoin unfolded, List<FlatJoin> cases) {
    FlatJoin branch = Folding.fold(unfolded, rex);
    if (branch == null) {
      return;
    }
    RexCall test = findTest(branch.sortKeys().get(0), false);
    if (test == null) {
      cases.add(branch);
      Flattener.requireFew(cases.size());
      return;
    }
    RexNode differs = rex.makeCall(SqlStdOperatorTable.IS_NOT_TRUE, test);
    split(decide(branch, test, false).where(List.of(differs)), cases);
    RexInputRef a = (RexInputRef) Casts.strip(test.operands.get(0));
    RexInputRef b = (RexInputRef) Casts.strip(test.operands.get(1));
    SourceScan scan = identifiedScan(a);
    SourceScan other = identifiedScan(b);
    if (scan != null && other != null && scan.source().equals(other.source())) {
      int first = fields.inputOf(Math.min(a.getIndex(), b.getIndex()));
      split(merge(branch, first, fields.inputOf(Math.max(a.getIndex(), b.getIndex()))), cases);
    } else {
      split(decide(branch, test, true).where(List.of(test)), cases);
    }
  }

  /** Finds an equality between columns of two inputs on which a CASE arm hangs. */
  private @Nullable RexCall findTest(RexNode expression, boolean isCondition) {
    if (!(expression instanceof RexCall call)) {
      return null;
    }
    if (isCondition && isIdentityTest(call)) {
      return call;
    }
    for (int i = 0; i < call.operands.size(); i++) {
      RexCall test = findTest(call.operands.get(i), isCondition(call, i, isCondition));
      if (test != null) {
        return test;
      }
    }
    return null;
  }

  private boolean isIdentityTest(RexCall call) {
    return call.isA(SqlKind.EQUALS)
        && call.operands.stream().allMatch(o -> Casts.strip(o) instanceof RexInputRef)
        && call.operands.stream().noneMatch(o -> SqlTypeUtil.isApproximateNumeric(o.getType()))
        && Integer.bitCount(fields.inputsOf(call)) == 2;
  }

  /** Whether an operand stands where UNKNOWN acts as FALSE, given whether its call does. */
  private static boolean isCondition(RexCall call, int operand, boolean callIsCondition) {
    return call.isA(SqlKind.CASE)
        ? operand % 2 == 0 && operand + 1 < call.operands.size()
        : callIsCondition && (call.isA(SqlKind.AND) || call.isA(SqlKind.OR));
  }

  private FlatJoin decide(FlatJoin branch, RexCall test, boolean truth) {
    return branch.map(expression -> decide(expression, false, test, truth));
  }

  private RexNode decide(RexNode expression, boolean isCondition, RexCall test, boolean truth) {
    if (isCondition && expression.equals(test)) {
      return rex.makeLiteral(truth);
    }
    if (!(expression instanceof RexCall call)) {
      return expression;
    }
    List<RexNode> operands = new ArrayList<>();
    for (int i = 0; i < call.operands.size(); i++) {
      operands.add(decide(call.operands.get(i), isCondition(call, i, isCondition), test, truth));
    }
    return operands.equals(call.operands) ? call : call.clone(call.getType(), operands);
  }

  private @Nullable SourceScan identifiedScan(RexInputRef ref) {
    return fields.inputs().get(fields.inputOf(ref.getIndex())) instanceof SourceScan scan
            && scan.isIdentity(fields.positionOf(ref.getIndex()))
        ? scan
        : null;
  }

  /** Reads input {@code kept} wherever the branch read input {@code dropped}. */
  private FlatJoin merge(FlatJoin branch, int kept, int dropped) {
    RexShuttle redirect =
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef ref) {
            int index = ref.getIndex();
            return fields.inputOf(index) == dropped
                ? new RexInputRef(fields.offset(kept) + fields.positionOf(index), ref.getType())
                : ref;
          }

          @Override
          public RexNode visitCall(RexCall original) {
            RexCall call = (RexCall) super.visitCall(original);
            if (call.isA(SqlKind.IS_NOT_TRUE) && call.operands.get(0).isAlwaysTrue()) {
              return rex.makeLiteral(false);
            }
            return call.isA(SqlKind.EQUALS)
                    && Casts.strip(call.operands.get(0)) instanceof RexInputRef ref
                    && identifiedScan(ref) != null
                    && ref.equals(Casts.strip(call.operands.get(1)))
                ? rex.makeLiteral(true)
                : call;
          }
        };
    FlatJoin merged = branch.map(expression -> expression.accept(redirect));
    return new FlatJoin(
        merged.inputs().stream().filter(input -> input != dropped).toList(),
        merged.conjuncts(),
        merged.absences(),
        merged.outputs(),
        merged.sortKeys());
  }
}
