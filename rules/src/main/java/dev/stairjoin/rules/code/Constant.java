package dev.stairjoin.rules.code;

import com.google.common.base.Suppliers;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.rules.shape.Casts;
import java.lang.reflect.Type;
import java.util.function.Supplier;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.linq4j.tree.Types;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** An expression that reads no row. Parameters and plain numbers are read without compiling. */
public final class Constant {
  private final RexNode expression;
  private final Class<?> type;
  private final Supplier<Kernel> kernel;

  public Constant(RexNode expression, Dialect dialect) {
    JavaTypeFactory types = (JavaTypeFactory) dialect.rex().getTypeFactory();
    Type javaType = types.getJavaClass(expression.getType());
    RelDataType none = types.builder().build();
    this.expression = Casts.stripToDouble(expression);
    this.type = Primitive.box(Types.toClass(javaType));
    this.kernel =
        Suppliers.memoize(() -> Kernel.compile(new KernelSource(dialect, none, 0).of(expression)));
  }

  public @Nullable Object value(DataContext context) {
    Object value = null;
    if (expression instanceof RexDynamicParam parameter) {
      value = context.get("?" + parameter.getIndex());
      if (value == null) {
        return null;
      }
    } else if (expression instanceof RexLiteral literal
        && SqlTypeUtil.isNumeric(literal.getType())) {
      value = literal.getValueAs(type);
    }
    if (type == Double.class && value instanceof Number number) {
      return number.doubleValue();
    }
    if (type == Long.class && value instanceof Integer number) {
      return number.longValue();
    }
    if (type.isInstance(value) && isUnchangedByItsType()) {
      return value;
    }
    return kernel.get().bind(new Column[0], new int[0], new Object[0], context).value(new int[0]);
  }

  /** Calcite pads or truncates a parameter of a bounded character or binary type. */
  private boolean isUnchangedByItsType() {
    RelDataType sqlType = expression.getType();
    return !SqlTypeUtil.inCharOrBinaryFamilies(sqlType)
        || sqlType.getPrecision() == RelDataType.PRECISION_NOT_SPECIFIED;
  }
}
