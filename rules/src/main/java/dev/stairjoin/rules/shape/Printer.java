package dev.stairjoin.rules.shape;

import dev.stairjoin.core.score.Score.Operator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Prints expressions for people, much as they were written, where Calcite prints prefix code. */
record Printer(IntFunction<String> fieldNames) {
  String print(RexNode expression) {
    if (expression instanceof RexInputRef ref) {
      return fieldNames.apply(ref.getIndex());
    }
    if (expression instanceof RexLiteral literal) {
      return literal(literal);
    }
    if (!(expression instanceof RexCall call)) {
      return expression.toString();
    }
    String name = call.getOperator().getName();
    RexNode first = call.operands.isEmpty() ? call : call.operands.get(0);
    if (call.isA(SqlKind.CAST)) {
      return isImplicit(call)
          ? print(first)
          : "CAST(" + print(first) + " AS " + call.getType() + ")";
    }
    if (call.isA(SqlKind.CASE)) {
      return choice(call);
    }
    return switch (call.getOperator().getSyntax()) {
      case BINARY -> infix(call);
      case PREFIX -> name + (name.length() > 1 ? " " : "") + operand(first, Integer.MAX_VALUE);
      case POSTFIX -> operand(first, Integer.MAX_VALUE) + " " + name;
      default -> function(name, call.operands);
    };
  }

  private static String literal(RexLiteral literal) {
    if (literal.isNull()) {
      return "NULL";
    }
    if (SqlTypeUtil.inCharFamily(literal.getType())) {
      return "'" + String.valueOf(RexLiteral.stringValue(literal)).replace("'", "''") + "'";
    }
    return SqlTypeUtil.isNumeric(literal.getType())
        ? String.valueOf(literal.getValue())
        : literal.toString();
  }

  private static boolean isImplicit(RexCall cast) {
    return !Casts.strip(cast).equals(cast)
        || (RexUtil.isConstant(cast) && !Casts.stripToDouble(cast).equals(cast));
  }

  private String choice(RexCall call) {
    Operation known = Operation.of(call);
    if (known != null && known.operator() != Operator.COALESCE) {
      return function(known.operator().name().replace("_KNOWN", ""), known.operands());
    }
    if (call.operands.size() == 3
        && print(call.operands.get(0)).equals(print(call.operands.get(1)) + " IS NOT NULL")) {
      return function("COALESCE", call.operands.subList(1, 3));
    }
    StringBuilder text = new StringBuilder("CASE");
    for (int i = 0; i + 1 < call.operands.size(); i += 2) {
      text.append(" WHEN ").append(print(call.operands.get(i)));
      text.append(" THEN ").append(print(call.operands.get(i + 1)));
    }
    return text + " ELSE " + print(call.operands.get(call.operands.size() - 1)) + " END";
  }

  private String infix(RexCall call) {
    SqlOperator operator = call.getOperator();
    StringBuilder text = new StringBuilder(operand(call.operands.get(0), operator.getLeftPrec()));
    for (RexNode right : call.operands.subList(1, call.operands.size())) {
      text.append(' ')
          .append(operator.getName())
          .append(' ')
          .append(operand(right, operator.getLeftPrec() + 1));
    }
    return text.toString();
  }

  /** Prints an operand, in parentheses if it is an operation that binds less tightly than this. */
  private String operand(RexNode operand, int precedence) {
    RexNode shown =
        operand instanceof RexCall c && c.isA(SqlKind.CAST) && isImplicit(c)
            ? c.operands.get(0)
            : operand;
    boolean loose =
        shown instanceof RexCall call
            && call.getOperator().getSyntax() == SqlSyntax.BINARY
            && call.getOperator().getLeftPrec() < precedence;
    return loose ? "(" + print(shown) + ")" : print(shown);
  }

  private String function(String name, List<RexNode> operands) {
    return operands.stream().map(this::print).collect(Collectors.joining(", ", name + "(", ")"));
  }
}
