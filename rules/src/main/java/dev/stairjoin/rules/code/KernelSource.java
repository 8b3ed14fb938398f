package dev.stairjoin.rules.code;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.SortKeys;
import dev.stairjoin.core.input.Batch;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Set;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumUtils;
import org.apache.calcite.adapter.enumerable.RexToLixTranslator;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.ClassDeclaration;
import org.apache.calcite.linq4j.tree.ClassDeclarationFinder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.linq4j.tree.FieldDeclaration;
import org.apache.calcite.linq4j.tree.MemberDeclaration;
import org.apache.calcite.linq4j.tree.ParameterExpression;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.linq4j.tree.Types;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.rex.RexProgramBuilder;
import org.apache.calcite.runtime.SqlFunctions;
import org.jspecify.annotations.Nullable;

/**
 * Writes the Java source of a {@link Kernel}. The arithmetic is Calcite's own translation, the one
 * that the naive plan runs, so the two agree to the bit.
 */
final class KernelSource {
  static final String CLASS_NAME = "Compiled";

  private static final ParameterExpression TUPLE = Expressions.parameter(int[].class, "tuple");

  private static final ParameterExpression BASE = Expressions.parameter(int.class, "base");

  /** Calcite's helper objects that threads can share. Others, its date formatters, hold state. */
  private static final Set<Type> STATELESS =
      Set.of(
          SqlFunctions.LikeFunction.class,
          SqlFunctions.SimilarFunction.class,
          SqlFunctions.RegexFunction.class,
          SqlFunctions.PosixRegexFunction.class);

  private final Dialect dialect;
  private final JavaTypeFactory types;
  private final RelDataType variables;
  private final int columnCount;

  /** The first {@code columnCount} variables are columns, and the rest are constants. */
  KernelSource(Dialect dialect, RelDataType variables, int columnCount) {
    this.dialect = dialect;
    this.types = (JavaTypeFactory) dialect.rex().getTypeFactory();
    this.variables = variables;
    this.columnCount = columnCount;
  }

  String of(RexNode expression) {
    Type type = types.getJavaClass(expression.getType());
    Primitive primitive = Primitive.of(type);
    List<MemberDeclaration> members =
        translate(expression, primitive == null ? Object.class : type);
    String method = "compute";
    StringBuilder source = new StringBuilder();
    source.append("public final class %s extends %s {\n".formatted(CLASS_NAME, name(Kernel.class)));
    source.append(Expressions.toString(members, "\n", false)).append(binding());
    if (members.stream().anyMatch(KernelSource::holdsState)) {
      source.append(
          "final %s locked(int[] t, int b) { synchronized (%s.class) { return compute(t, b); } }\n"
              .formatted(primitive == null ? "Object" : name(type), CLASS_NAME));
      method = "locked";
    }
    String one = method + "(tuple, 0)";
    String each = method + "(cells, i * width)";
    String boxed =
        primitive == null ? one : name(primitive.getBoxClass()) + ".valueOf(" + one + ")";
    source.append("public Object value(int[] tuple) { return %s; }\n".formatted(boxed));
    if (primitive == Primitive.BOOLEAN) {
      source.append("public boolean test(int[] tuple) { return %s; }\n".formatted(one));
      source.append(loop("void tests", "boolean", each, ""));
    } else if (primitive != null) {
      String key = name(SortKeys.class) + ".of((double) %s)";
      source.append("public long key(int[] tuple) { return %s; }\n".formatted(key.formatted(one)));
      source.append(loop("void keys", "long", key.formatted(each), ""));
    }
    if (type == double.class || type == long.class || type == int.class) {
      String bits = type == double.class ? "Double.doubleToRawLongBits(" + each + ")" : each;
      source.append(loop("boolean bits", "long", bits, "return true;"));
    }
    return source.append("}\n").toString();
  }

  private static String loop(String method, String element, String value, String end) {
    return """
        public %s(%s batch, %s[] out) {
          int[] cells = batch.cells();
          int width = batch.width();
          for (int i = 0, size = batch.size(); i < size; i++) { out[i] = %s; }
          %s
        }
        """
        .formatted(method, name(Batch.class), element, value, end);
  }

  /** Returns the method {@code compute}, and fields for what it need not work out for each row. */
  private List<MemberDeclaration> translate(RexNode expression, Type returned) {
    RexProgramBuilder builder = new RexProgramBuilder(variables, dialect.rex());
    builder.addProject(expression, null);
    RexProgram program = builder.getProgram(false);
    BlockBuilder body = new BlockBuilder();
    Expression result =
        RexToLixTranslator.translateProjects(
                program,
                types,
                dialect.conformance(),
                body,
                null,
                null,
                DataContext.ROOT,
                (block, index, storage) -> variable(index, storage),
                null)
            .get(0);
    Type type = types.getJavaClass(expression.getType());
    Expression typed = EnumUtils.convert(result, type);
    body.add(Expressions.return_(null, typed));
    MemberDeclaration compute =
        Expressions.methodDecl(
            Modifier.FINAL, returned, "compute", List.of(TUPLE, BASE), body.toBlock());
    ClassDeclaration declaration =
        Expressions.classDecl(Modifier.PUBLIC, CLASS_NAME, null, List.of(), List.of(compute));
    return declaration.accept(ClassDeclarationFinder.create()).memberDeclarations;
  }

  private Expression variable(int index, @Nullable Type storage) {
    Type type = javaType(index);
    Expression value;
    if (index >= columnCount) {
      value = Expressions.parameter(type, "constant" + index);
    } else {
      Expression column = Expressions.parameter(Column.class, "column" + index);
      Expression row =
          Expressions.arrayIndex(
              TUPLE, Expressions.add(BASE, Expressions.parameter(int.class, "slot" + index)));
      if (type == double.class) {
        value = Expressions.call(column, "getDouble", row);
      } else if (type == long.class || type == int.class) {
        value = Expressions.convert_(Expressions.call(column, "getLong", row), type);
      } else {
        Expression object = Expressions.call(column, "get", row);
        value = EnumUtils.convert(Expressions.convert_(object, Primitive.box(type)), type);
      }
    }
    return storage == null ? value : EnumUtils.convert(value, storage);
  }

  private String binding() {
    StringBuilder fields = new StringBuilder(name(DataContext.class) + " root;\n");
    StringBuilder body = new StringBuilder("bound.root = root;\n");
    for (int i = 0; i < variables.getFieldCount(); i++) {
      if (i < columnCount) {
        fields.append("%s column%d; int slot%d;\n".formatted(name(Column.class), i, i));
        body.append(
            "bound.column%d = columns[%d]; bound.slot%d = slots[%d];\n".formatted(i, i, i, i));
      } else {
        fields.append("%s constant%d;\n".formatted(name(javaType(i)), i));
        body.append(
            "bound.constant%d = (%s) constants[%d];\n"
                .formatted(i, name(Primitive.box(javaType(i))), i - columnCount));
      }
    }
    return """
        %spublic %s bind(%s[] columns, int[] slots, Object[] constants, %s root) {
        %s bound = new %s();
        %sreturn bound;
        }
        """
        .formatted(
            fields,
            name(Kernel.class),
            name(Column.class),
            name(DataContext.class),
            CLASS_NAME,
            CLASS_NAME,
            body);
  }

  private Type javaType(int variable) {
    return types.getJavaClass(variables.getFieldList().get(variable).getType());
  }

  private static boolean holdsState(MemberDeclaration member) {
    return member instanceof FieldDeclaration field
        && Types.toClass(field.parameter.type).getEnclosingClass() == SqlFunctions.class
        && !STATELESS.contains(field.parameter.type);
  }

  private static String name(Type type) {
    return Types.toClass(type).getCanonicalName();
  }
}
