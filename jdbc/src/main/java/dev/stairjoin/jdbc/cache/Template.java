package dev.stairjoin.jdbc.cache;

import dev.stairjoin.jdbc.dialect.Literals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.jspecify.annotations.Nullable;

/**
 * What the literals of a text must be like for a plan to serve it, given that the skeletons agree.
 *
 * @param slots one for each of {@link Shape#literals}
 */
public record Template(List<Slot> slots, int parameterCount) {
  /** Longer numbers may overflow a type, which the validator must get to see. */
  private static final int MAX_NUMBER_LENGTH = 24;

  /** A condition on one literal. */
  public sealed interface Slot {}

  /** The literal is part of the plan. */
  record Fixed(String text) implements Slot {}

  /**
   * The literal is the value of a parameter.
   *
   * @param negated whether the parser folds a minus sign into it
   * @param shared whether it has one parameter with all equal literals that are also shared
   * @param type the type that it must have, or null if the plan serves any number or any string
   */
  record Lifted(int parameter, boolean negated, boolean shared, @Nullable RelDataType type)
      implements Slot {}

  /** Returns the template that only the same text fits. */
  public static Template exactly(Shape shape) {
    List<Slot> slots = new ArrayList<>();
    for (int i = 0; i < shape.literals().size(); i++) {
      slots.add(new Fixed(shape.literal(i)));
    }
    return new Template(slots, 0);
  }

  /** Returns a template in which these parameters take literals of any precision and scale. */
  public Template widen(Set<Integer> parameters) {
    List<Slot> wider = new ArrayList<>();
    for (Slot slot : slots) {
      wider.add(
          slot instanceof Lifted lifted && parameters.contains(lifted.parameter())
              ? new Lifted(lifted.parameter(), lifted.negated(), lifted.shared(), null)
              : slot);
    }
    return new Template(wider, parameterCount);
  }

  /** Returns the plain values of the parameters, or null if the text does not fit. */
  public @Nullable List<@Nullable Object> match(Shape shape, RelDataTypeFactory types) {
    List<@Nullable Object> values = new ArrayList<>(Collections.nCopies(parameterCount, null));
    Map<String, Integer> owners = new HashMap<>();
    for (int i = 0; i < slots.size(); i++) {
      String text = shape.literal(i);
      if (!(slots.get(i) instanceof Lifted slot)) {
        if (!((Fixed) slots.get(i)).text().equals(text)) {
          return null;
        }
        continue;
      }
      SqlLiteral literal = parse(text, slot.negated());
      if (literal == null
          || (slot.type() != null && !slot.type().equals(literal.createSqlType(types)))) {
        return null;
      }
      // Equal literals must share a parameter, and unequal ones must not.
      Integer owner =
          slot.shared() ? owners.putIfAbsent(key(text, slot.negated()), slot.parameter()) : null;
      if (owner == null ? values.get(slot.parameter()) != null : owner != slot.parameter()) {
        return null;
      }
      values.set(slot.parameter(), Literals.plainValue(literal));
    }
    return values;
  }

  static String key(String text, boolean negated) {
    return negated ? "-" + text : text;
  }

  /** Reads a token as the parser does. Returns null if its value is not safe to lift. */
  static @Nullable SqlLiteral parse(String text, boolean negated) {
    SqlParserPos nowhere = SqlParserPos.ZERO;
    if (text.charAt(0) == '\'') {
      // Calcite trims or keeps trailing blanks according to types that widening would change.
      return text.endsWith(" '")
          ? null
          : SqlLiteral.createCharString(SqlParserUtil.parseString(text), nowhere);
    }
    int exponent = Math.max(text.indexOf('e'), text.indexOf('E'));
    if (text.length() > MAX_NUMBER_LENGTH || (exponent >= 0 && text.length() - exponent > 4)) {
      return null;
    }
    SqlNumericLiteral number =
        exponent >= 0
            ? SqlLiteral.createApproxNumeric(text, nowhere)
            : SqlLiteral.createExactNumeric(text, nowhere);
    if (!Double.isFinite(number.getValueAs(BigDecimal.class).doubleValue())) {
      return null;
    }
    return negated ? SqlLiteral.createNegative(number, nowhere) : number;
  }
}
