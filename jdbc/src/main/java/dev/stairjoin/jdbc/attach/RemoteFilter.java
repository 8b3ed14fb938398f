package dev.stairjoin.jdbc.attach;

import dev.stairjoin.jdbc.dialect.Dialect;
import dev.stairjoin.rules.code.Constant;
import dev.stairjoin.rules.shape.Casts;
import dev.stairjoin.storage.database.Condition;
import dev.stairjoin.storage.database.Condition.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.calcite.DataContext;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * A predicate that is offered to a database: tests of a column against a constant, under AND and
 * OR. There is no NOT, since a test may pass more rows there than it does here.
 *
 * @param text how a plan shows it
 * @param binder works out its constants for one execution
 */
record RemoteFilter(String text, Function<DataContext, Condition> binder) {
  private static final Map<SqlKind, Operator> OPERATORS =
      Map.of(
          SqlKind.EQUALS, Operator.EQUAL,
          SqlKind.NOT_EQUALS, Operator.UNEQUAL,
          SqlKind.LESS_THAN, Operator.LESS,
          SqlKind.LESS_THAN_OR_EQUAL, Operator.AT_MOST,
          SqlKind.GREATER_THAN, Operator.GREATER,
          SqlKind.GREATER_THAN_OR_EQUAL, Operator.AT_LEAST);

  /** Returns {@code known}, and what else can be offered of some conjuncts on a scan's fields. */
  static List<RemoteFilter> add(
      List<RemoteFilter> known, List<RexNode> conjuncts, AttachedScan scan) {
    List<RemoteFilter> all = new ArrayList<>(known);
    for (RexNode conjunct : conjuncts) {
      RexNode plain = RexUtil.expandSearch(scan.getCluster().getRexBuilder(), null, conjunct);
      for (RexNode part : RelOptUtil.conjunctions(plain)) {
        RemoteFilter filter = of(part, scan);
        if (filter != null && all.stream().noneMatch(other -> other.text.equals(filter.text))) {
          all.add(filter);
        }
      }
    }
    return all;
  }

  static Condition bind(boolean all, List<RemoteFilter> filters, DataContext context) {
    return new Condition.Junction(
        all, filters.stream().map(filter -> filter.binder.apply(context)).toList());
  }

  private static @Nullable RemoteFilter of(RexNode test, AttachedScan scan) {
    if (!(test instanceof RexCall call)) {
      return truth(test, true, scan);
    }
    return switch (call.getKind()) {
      case AND, OR -> junction(call, scan);
      case NOT, IS_FALSE -> truth(call.operands.get(0), false, scan);
      case IS_TRUE -> of(call.operands.get(0), scan);
      case IS_NULL, IS_NOT_NULL -> nullTest(call, scan);
      default -> OPERATORS.containsKey(call.getKind()) ? comparison(call, scan) : null;
    };
  }

  private static @Nullable RemoteFilter junction(RexCall call, AttachedScan scan) {
    boolean all = call.isA(SqlKind.AND);
    List<RemoteFilter> parts =
        call.operands.stream().map(part -> of(part, scan)).filter(Objects::nonNull).toList();
    if (parts.isEmpty() || (!all && parts.size() < call.operands.size())) {
      return null;
    }
    return new RemoteFilter(
        parts.stream()
            .map(RemoteFilter::text)
            .collect(Collectors.joining(all ? " AND " : " OR ", "(", ")")),
        context -> bind(all, parts, context));
  }

  private static @Nullable RemoteFilter truth(RexNode operand, boolean truth, AttachedScan scan) {
    int column = column(operand, scan);
    return column < 0
        ? null
        : new RemoteFilter(
            name(column, scan) + " = " + truth,
            context -> new Condition.Comparison(column, Operator.EQUAL, truth));
  }

  private static @Nullable RemoteFilter nullTest(RexCall call, AttachedScan scan) {
    int column = column(call.operands.get(0), scan);
    boolean isNull = call.isA(SqlKind.IS_NULL);
    return column < 0
        ? null
        : new RemoteFilter(
            name(column, scan) + " " + call.getOperator().getName(),
            context -> new Condition.NullTest(column, isNull));
  }

  private static @Nullable RemoteFilter comparison(RexCall call, AttachedScan scan) {
    boolean flipped = RexUtil.isConstant(call.operands.get(0));
    RexNode operand = call.operands.get(flipped ? 1 : 0);
    RexNode value = call.operands.get(flipped ? 0 : 1);
    int column = column(operand, scan);
    if (column < 0 || !RexUtil.isConstant(value) || !areAlike(operand.getType(), value.getType())) {
      return null;
    }
    SqlKind kind = flipped ? call.getKind().reverse() : call.getKind();
    Operator operator = Objects.requireNonNull(OPERATORS.get(kind));
    RexBuilder rex = scan.getCluster().getRexBuilder();
    Constant constant =
        new Constant(value, new dev.stairjoin.rules.code.Dialect(rex, Dialect.CONFORMANCE));
    return new RemoteFilter(
        name(column, scan) + " " + kind.sql + " " + value,
        context -> new Condition.Comparison(column, operator, constant.value(context)));
  }

  /** Whether two types compare with no conversion on which a database could differ. */
  private static boolean areAlike(RelDataType a, RelDataType b) {
    return SqlTypeUtil.isNumeric(a)
        ? SqlTypeUtil.isNumeric(b) && SqlTypeUtil.isExactNumeric(a) == SqlTypeUtil.isExactNumeric(b)
        : a.getSqlTypeName().getFamily() == b.getSqlTypeName().getFamily();
  }

  /** Returns the table's column that an expression reads and leaves as it is, or -1. */
  private static int column(RexNode expression, AttachedScan scan) {
    RexNode bare = Casts.strip(expression);
    if (bare instanceof RexCall cast && cast.isA(SqlKind.CAST)) {
      RexNode inner = cast.operands.get(0);
      return widens(inner.getType(), cast.getType()) ? column(inner, scan) : -1;
    }
    int column = bare instanceof RexInputRef ref ? scan.columns().getInt(ref.getIndex()) : -1;
    return scan.isIdentity(column) ? -1 : column;
  }

  private static boolean widens(RelDataType from, RelDataType to) {
    if (SqlTypeUtil.isApproximateNumeric(from)) {
      return Casts.isDouble(to);
    }
    return SqlTypeUtil.isExactNumeric(from)
        && SqlTypeUtil.isDecimal(to)
        && to.getScale() >= from.getScale()
        && to.getPrecision() - to.getScale() >= from.getPrecision() - from.getScale();
  }

  private static String name(int column, AttachedScan scan) {
    return scan.source().columns().get(column).name();
  }
}
