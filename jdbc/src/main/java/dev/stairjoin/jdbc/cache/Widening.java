package dev.stairjoin.jdbc.cache;

import dev.stairjoin.rules.lower.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Gives a lifted literal the type DOUBLE if it only ever meets doubles, and VARCHAR if it is only
 * ever compared with such strings. No other type in the plan changes, and the literal's digits or
 * length no longer matter: 1, 0.95 and 0.951 then share a plan, which converts none of them per
 * row.
 *
 * @param free the parameters that take any number, or any string: those widened, and the clauses'
 */
public record Widening(RelNode rel, List<Parameter> parameters, Set<Integer> free) {
  public static Widening of(RelNode rel, List<Parameter> parameters) {
    if (parameters.isEmpty()) {
      return new Widening(rel, parameters, Set.of());
    }
    Uses survey = new Uses(rel.getCluster().getTypeFactory(), Set.of());
    survey.rewrite(rel);
    List<Parameter> retyped = new ArrayList<>(parameters);
    Set<Integer> chosen = new HashSet<>();
    Set<Integer> free = new HashSet<>();
    for (int i = 0; i < parameters.size(); i++) {
      RelDataType wide = survey.wide.get(i);
      if (parameters.get(i).role() != Parameter.Role.VALUE) {
        free.add(i);
      } else if (wide != null && !survey.narrow.contains(i)) {
        retyped.set(i, new Parameter(wide, Parameter.Role.VALUE));
        chosen.add(i);
      }
    }
    free.addAll(chosen);
    return new Widening(
        chosen.isEmpty() ? rel : new Uses(survey.factory, chosen).rewrite(rel), retyped, free);
  }

  /** Sorts the uses of parameters into wide and narrow, and retypes the chosen parameters. */
  private static final class Uses extends RexShuttle {
    final RelDataTypeFactory factory;
    final Set<Integer> chosen;
    final Map<Integer, RelDataType> wide = new HashMap<>();
    final Set<Integer> narrow = new HashSet<>();

    Uses(RelDataTypeFactory factory, Set<Integer> chosen) {
      this.factory = factory;
      this.chosen = chosen;
    }

    RelNode rewrite(RelNode rel) {
      return rel.accept(
          new RelHomogeneousShuttle() {
            @Override
            public RelNode visit(RelNode node) {
              return super.visit(node).accept(Uses.this);
            }
          });
    }

    @Override
    public RexNode visitDynamicParam(RexDynamicParam parameter) {
      narrow.add(parameter.getIndex());
      return parameter;
    }

    @Override
    public RexNode visitSubQuery(RexSubQuery query) {
      return ((RexSubQuery) super.visitSubQuery(query)).clone(rewrite(query.rel));
    }

    @Override
    public RexNode visitCall(RexCall call) {
      boolean comparison = call.isA(SqlKind.BINARY_COMPARISON);
      if (call.operands.size() != 2 || !(comparison || isArithmetic(call))) {
        return super.visitCall(call);
      }
      List<RexNode> operands = new ArrayList<>();
      for (int i = 0; i < 2; i++) {
        operands.add(operand(call.operands.get(i), call.operands.get(1 - i), comparison));
      }
      return operands.equals(call.operands) ? call : call.clone(call.type, operands);
    }

    private RexNode operand(RexNode operand, RexNode other, boolean comparison) {
      RexDynamicParam parameter = parameterIn(operand);
      // The other side must owe its type to no literal, neither itself nor by an implicit cast.
      if (parameter != null && parameterIn(other) == null && !changesKind(other)) {
        if (isDouble(other)
            && SqlTypeUtil.isNumeric(parameter.getType())
            && (operand.equals(parameter) || isDouble(operand))) {
          return widen(operand, parameter, SqlTypeName.DOUBLE);
        }
        if (comparison
            && other.getType().getSqlTypeName() == SqlTypeName.VARCHAR
            && SqlTypeUtil.isCharacter(parameter.getType())
            && SqlTypeUtil.isCharacter(operand.getType())) {
          return widen(operand, parameter, SqlTypeName.VARCHAR);
        }
      }
      return operand.accept(this);
    }

    private RexNode widen(RexNode use, RexDynamicParam parameter, SqlTypeName name) {
      RelDataType type =
          factory.createTypeWithNullability(
              factory.createSqlType(name), use.getType().isNullable());
      wide.put(parameter.getIndex(), type);
      return chosen.contains(parameter.getIndex())
          ? new RexDynamicParam(type, parameter.getIndex())
          : use;
    }

    private static @Nullable RexDynamicParam parameterIn(RexNode node) {
      RexNode bare = node.isA(SqlKind.CAST) ? ((RexCall) node).operands.get(0) : node;
      return bare instanceof RexDynamicParam parameter ? parameter : null;
    }

    private static boolean changesKind(RexNode node) {
      return node.isA(SqlKind.CAST)
          && ((RexCall) node).operands.get(0).getType().getSqlTypeName()
              != node.getType().getSqlTypeName();
    }

    private static boolean isArithmetic(RexCall call) {
      return switch (call.getKind()) {
        case PLUS, MINUS, TIMES, DIVIDE -> isDouble(call);
        default -> false;
      };
    }

    private static boolean isDouble(RexNode node) {
      return node.getType().getSqlTypeName() == SqlTypeName.DOUBLE;
    }
  }
}
