package dev.stairjoin.jdbc.cache;

import dev.stairjoin.jdbc.text.Positions;
import dev.stairjoin.jdbc.text.Token;
import dev.stairjoin.sql.LiftedLiteral;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Ties literals in a parse tree to the tokens that they came from, and numbers their parameters.
 */
final class LiteralSlots {
  private final Shape shape;
  private final RelDataTypeFactory types;
  private final List<Template.Slot> slots;
  private final Map<List<Integer>, Integer> tokenEndingAt = new HashMap<>();
  private final Map<String, Integer> sharedParameters = new HashMap<>();
  private int parameterCount;

  LiteralSlots(Shape shape, RelDataTypeFactory types) {
    this.shape = shape;
    this.types = types;
    this.slots = new ArrayList<>(Template.exactly(shape).slots());
    Positions positions = new Positions(shape.sql());
    for (Token token : shape.literals()) {
      positions.advanceTo(token.end() - 1);
      tokenEndingAt.put(List.of(positions.line(), positions.column()), tokenEndingAt.size());
    }
  }

  Template template() {
    return new Template(slots, parameterCount);
  }

  /** Returns a parameter for a literal that is exactly what its token says, or else the literal. */
  SqlNode lift(SqlLiteral literal, boolean shared) {
    SqlParserPos pos = literal.getParserPosition();
    Integer index = tokenEndingAt.get(List.of(pos.getEndLineNum(), pos.getEndColumnNum()));
    if (index == null) {
      return literal;
    }
    String text = shape.literal(index);
    boolean negated = false;
    if (literal instanceof SqlNumericLiteral) {
      int sign = literal.getValueAs(BigDecimal.class).signum();
      // A zero does not show whether a minus was folded into it.
      if (sign == 0 && pos.getEndColumnNum() - pos.getColumnNum() + 1 != text.length()) {
        return literal;
      }
      negated = sign < 0;
    }
    SqlLiteral spelled = Template.parse(text, negated);
    RelDataType type = spelled == null ? null : spelled.createSqlType(types);
    if (spelled == null
        || !Objects.equals(spelled.getValue(), literal.getValue())
        || !literal.createSqlType(types).equals(type)) {
      return literal;
    }
    int parameter =
        shared
            ? sharedParameters.computeIfAbsent(Template.key(text, negated), k -> parameterCount++)
            : parameterCount++;
    slots.set(index, new Template.Lifted(parameter, negated, shared, type));
    return new LiftedLiteral(parameter, literal);
  }
}
