package dev.stairjoin.rules.code;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.Conditions;
import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.join.Execution;
import dev.stairjoin.rules.lower.ConfidenceCheck;
import dev.stairjoin.rules.shape.Casts;
import dev.stairjoin.rules.table.ArrayRows;
import dev.stairjoin.rules.table.ColumnTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.DataContext;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLambda;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * A Calcite expression, prepared once per plan to be an executor's {@link Expression}.
 *
 * <p>Its columns and constant parts become numbered variables. Code is generated on first use, for
 * the variables that hold no NULL in that execution, so that the usual case needs no boxing.
 */
public final class Formula {
  private final Dialect dialect;
  private final RexNode body;
  private final int[] slots;
  private final int[] columns;
  private final List<Constant> constants = new ArrayList<>();
  private final List<RelDataType> variables = new ArrayList<>();
  private final Map<BitSet, Kernel> kernels = new ConcurrentHashMap<>();

  /** Field {@code f} is read from column {@code columnOf(f)} of the table in {@code slotOf(f)}. */
  public Formula(
      RexNode expression, IntUnaryOperator slotOf, IntUnaryOperator columnOf, Dialect dialect) {
    this.dialect = dialect;
    List<Integer> fields = RelOptUtil.InputFinder.bits(expression).asList();
    slots = fields.stream().mapToInt(slotOf::applyAsInt).toArray();
    columns = fields.stream().mapToInt(columnOf::applyAsInt).toArray();
    fields.forEach(field -> variables.add(expression.getType()));
    body = expression.accept(new Variables(fields));
  }

  /** Returns the expression for one execution, with its constants worked out. */
  public Expression bind(DataContext context) {
    @Nullable Object[] values = new Object[constants.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = constants.get(i).value(context);
    }
    return new Bound(values, context);
  }

  private boolean isTextEquality() {
    return body.isA(SqlKind.EQUALS)
        && columns.length == 2
        && ((RexCall) body)
            .operands.stream()
                .allMatch(o -> o instanceof RexInputRef && ColumnTable.isPlainText(o.getType()));
  }

  private Kernel compile(BitSet nullable) {
    RelDataTypeFactory types = dialect.rex().getTypeFactory();
    RelDataTypeFactory.Builder row = types.builder();
    for (int i = 0; i < variables.size(); i++) {
      row.add("v" + i, types.createTypeWithNullability(variables.get(i), nullable.get(i)));
    }
    RelDataType rowType = row.build();
    RexNode narrowed = new Nullability(dialect.rex(), rowType).narrow(body);
    return Kernel.compile(new KernelSource(dialect, rowType, columns.length).of(narrowed));
  }

  /** Replaces columns, and constants that would be costly to work out for each row. */
  private final class Variables extends RexShuttle {
    private final List<Integer> fields;

    Variables(List<Integer> fields) {
      this.fields = fields;
    }

    @Override
    public RexNode visitInputRef(RexInputRef ref) {
      int variable = fields.indexOf(ref.getIndex());
      variables.set(variable, ref.getType());
      return new RexInputRef(variable, ref.getType());
    }

    @Override
    public RexNode visitDynamicParam(RexDynamicParam parameter) {
      return hoist(parameter);
    }

    @Override
    public RexNode visitLiteral(RexLiteral literal) {
      return literal.getType().getSqlTypeName() == SqlTypeName.DECIMAL && !literal.isNull()
          ? hoist(literal)
          : literal;
    }

    @Override
    public RexNode visitLambda(RexLambda lambda) {
      return lambda;
    }

    /** A division stays in place, where a CASE may guard it against a zero. */
    @Override
    public RexNode visitCall(RexCall call) {
      return SqlTypeUtil.isAtomic(call.getType()) && RexUtil.isConstant(call) && !divides(call)
          ? hoist(call)
          : super.visitCall(call);
    }

    private boolean divides(RexNode expression) {
      return expression instanceof RexCall call
          && (call.isA(Set.of(SqlKind.DIVIDE, SqlKind.CHECKED_DIVIDE, SqlKind.MOD))
              || call.operands.stream().anyMatch(this::divides));
    }

    private RexNode hoist(RexNode constant) {
      constants.add(new Constant(constant, dialect));
      variables.add(constant.getType());
      return new RexInputRef(variables.size() - 1, constant.getType());
    }
  }

  private final class Bound implements Expression {
    private final @Nullable Object[] values;
    private final DataContext context;

    Bound(@Nullable Object[] values, DataContext context) {
      this.values = values;
      this.context = context;
    }

    @Override
    public void poll() {
      Execution.poll(ArrayRows.cancelFlag(context));
    }

    @Override
    public int inputs() {
      int inputs = 0;
      for (int slot : slots) {
        inputs |= 1 << slot;
      }
      return inputs;
    }

    @Override
    public int column() {
      return body instanceof RexInputRef && columns.length == 1 ? columns[0] : -1;
    }

    @Override
    public int follows() {
      RexNode value =
          ConfidenceCheck.isConfidenceCheck(body) ? ((RexCall) body).operands.get(0) : body;
      return Casts.stripToDouble(value) instanceof RexInputRef && columns.length == 1
          ? columns[0]
          : -1;
    }

    @Override
    public ColumnType type() {
      return ColumnTable.columnType(body.getType());
    }

    @Override
    public Object identity() {
      return List.of(body, Arrays.toString(columns), Arrays.asList(values));
    }

    @Override
    public Evaluator bind(Table[] tables) {
      Column[] read = new Column[columns.length];
      BitSet nullable = new BitSet();
      for (int i = 0; i < read.length; i++) {
        read[i] = tables[slots[i]].column(columns[i]);
        nullable.set(i, read[i].hasNulls());
      }
      if (column() >= 0) {
        return Evaluator.of(read[0], slots[0]);
      }
      if (body instanceof RexInputRef || RexLiteral.isNullLiteral(body)) {
        return Evaluator.constant(values.length == 0 ? null : values[0]);
      }
      if (isTextEquality()) {
        return Conditions.equalText(read[0], slots[0], read[1], slots[1]);
      }
      for (int i = 0; i < values.length; i++) {
        nullable.set(read.length + i, values[i] == null);
      }
      Evaluator compiled =
          kernels
              .computeIfAbsent(nullable, Formula.this::compile)
              .bind(read, slots, values, context);
      return read.length == 1
              && read[0].type() == ColumnType.STRING
              && SqlTypeUtil.isBoolean(body.getType())
          ? Conditions.byValue(compiled, read[0], slots[0])
          : compiled;
    }
  }
}
