package dev.stairjoin.jdbc.call;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.jdbc.spi.TableFunction;
import dev.stairjoin.sql.FileCall;
import dev.stairjoin.sql.SyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.calcite.DataContext;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * The arguments of a call.
 *
 * @param texts the value of each, or its stand-in
 * @param parameters the index of each that is a {@code ?}
 */
record Arguments(Map<String, String> texts, Map<String, Integer> parameters) {
  static Arguments of(SqlCall call, TableFunction function) {
    Map<String, String> texts = new TreeMap<>();
    Map<String, Integer> parameters = new TreeMap<>();
    for (SqlNode argument : call.getOperandList()) {
      if (!(argument instanceof SqlCall named) || named.getKind() != SqlKind.ARGUMENT_ASSIGNMENT) {
        throw new SyntaxException(
            argument.getParserPosition(),
            "write each argument of " + function.name() + " as name => value");
      }
      SqlIdentifier name = named.operand(1);
      SqlNode value = named.operand(0);
      String key = name.getSimple().toLowerCase(Locale.ROOT);
      if (value instanceof SqlDynamicParam parameter) {
        Object standIn = function.standIns().get(key);
        if (standIn == null) {
          throw new SyntaxException(
              value.getParserPosition(),
              "%s cannot be a parameter. Those that can: %s"
                  .formatted(key, String.join(", ", new TreeSet<>(function.standIns().keySet()))));
        }
        parameters.put(key, parameter.getIndex());
        value = SqlLiteral.createCharString(standIn.toString(), value.getParserPosition());
      }
      FileCall.addOption(texts, name, folded(value));
    }
    return new Arguments(texts, parameters);
  }

  /** Makes one literal of an ARRAY of strings, or of strings with || between them. */
  private static SqlNode folded(SqlNode value) {
    if (!(value instanceof SqlCall call)) {
      return value;
    }
    boolean array = call.getKind() == SqlKind.ARRAY_VALUE_CONSTRUCTOR;
    if (!array
        && call.getKind() != SqlKind.LITERAL_CHAIN
        && !call.getOperator().equals(SqlStdOperatorTable.CONCAT)) {
      return value;
    }
    List<String> parts = new ArrayList<>();
    for (SqlNode operand : call.getOperandList()) {
      if (!(folded(operand) instanceof SqlCharStringLiteral part)) {
        return value;
      }
      parts.add(part.getValueAs(String.class));
    }
    return SqlLiteral.createCharString(
        String.join(array ? "," : "", parts), value.getParserPosition());
  }

  /** Returns the texts, with the values that an execution has bound. */
  Map<String, String> boundIn(DataContext context) {
    Map<String, String> bound = new TreeMap<>(texts);
    parameters.forEach(
        (name, index) -> {
          Object value = context.get("?" + index);
          if (value == null) {
            throw new StairjoinException("Parameter " + (index + 1) + ": " + name + " is NULL");
          }
          bound.put(name, value.toString());
        });
    return bound;
  }
}
