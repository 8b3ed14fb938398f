package dev.stairjoin.sql;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * {@code READ_CSV('path', option => value, ...)} or {@code READ_PARQUET} in FROM. A call is parsed
 * into the name of a table, its {@link #tableName}, which the catalog resolves. So it is an
 * ordinary table to the validator, to views and to the rules.
 */
public record FileCall(String function, String path, Map<String, String> options) {
  public static final String CSV = "READ_CSV";
  public static final String PARQUET = "READ_PARQUET";

  /** Returns whether a table's name stands for a call. */
  public static boolean isCall(String tableName) {
    return tableName.startsWith(CSV + "('") || tableName.startsWith(PARQUET + "('");
  }

  /** Undoes {@link #tableName}. Returns null for any other name. */
  public static @Nullable FileCall ofTableName(String name) {
    Matcher argument = Pattern.compile("(?:(\\w+) => )?'([^']*+(?:''[^']*+)*+)'").matcher(name);
    if (!isCall(name) || !argument.find()) {
      return null;
    }
    String path = argument.group(2).replace("''", "'");
    Map<String, String> options = new TreeMap<>();
    while (argument.find() && argument.group(1) != null) {
      options.put(argument.group(1), argument.group(2).replace("''", "'"));
    }
    FileCall call = new FileCall(name.substring(0, name.indexOf('(')), path, options);
    return call.tableName().equals(name) ? call : null;
  }

  /** Returns the call in one standard spelling. */
  public String tableName() {
    StringBuilder name = new StringBuilder(function).append('(').append(quoted(path));
    options.forEach((key, value) -> name.append(", " + key + " => " + quoted(value)));
    return name.append(')').toString();
  }

  /** Adds an option of a call or of COPY, with its name in lower case and its value as text. */
  public static void addOption(Map<String, String> options, SqlIdentifier name, SqlNode value) {
    String key = name.getSimple().toLowerCase(Locale.ROOT);
    if (!key.matches("\\w+")) {
      throw new SyntaxException(name.getParserPosition(), "there is no option '" + name + "'");
    }
    if (!(value instanceof SqlLiteral literal) || literal.getValue() == null) {
      throw new SyntaxException(
          value.getParserPosition(),
          "the value of " + key + " must be a string in single quotes, a number, true or false");
    }
    if (options.put(key, String.valueOf(literal.toValue())) != null) {
      throw new SyntaxException(name.getParserPosition(), "the option " + key + " is given twice");
    }
  }

  /** Replaces each call in a tree by its name. */
  static void replaceAll(SqlNode node) {
    TableCalls.replaceAll(
        node,
        call ->
            call.getOperator().isName(CSV, false) || call.getOperator().isName(PARQUET, false)
                ? of(call).tableName()
                : null);
  }

  private static FileCall of(SqlCall call) {
    String function = call.getOperator().getName().toUpperCase(Locale.ROOT);
    List<SqlNode> arguments = call.getOperandList();
    if (arguments.isEmpty()
        || !(arguments.get(0) instanceof SqlLiteral path)
        || path.getTypeName() != SqlTypeName.CHAR) {
      throw new SyntaxException(
          call.getParserPosition(), function + " starts with a path in single quotes");
    }
    Map<String, String> options = new TreeMap<>();
    for (SqlNode argument : arguments.subList(1, arguments.size())) {
      if (!(argument instanceof SqlCall named) || named.getKind() != SqlKind.ARGUMENT_ASSIGNMENT) {
        throw new SyntaxException(
            argument.getParserPosition(), "write an option of " + function + " as name => value");
      }
      addOption(options, named.operand(1), named.operand(0));
    }
    return new FileCall(
        function, path.getValueAs(String.class), Collections.unmodifiableMap(options));
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
