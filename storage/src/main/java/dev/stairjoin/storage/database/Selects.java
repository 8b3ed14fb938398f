package dev.stairjoin.storage.database;

import dev.stairjoin.storage.database.Condition.Comparison;
import dev.stairjoin.storage.database.Condition.Junction;
import dev.stairjoin.storage.database.Condition.NullTest;
import dev.stairjoin.storage.database.Condition.Operator;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the queries on one table. */
final class Selects {
  /** Well within what any database takes in one statement. */
  private static final int MOST_PARAMETERS = 500;

  private final RemoteTable table;
  private final String from;

  Selects(RemoteTable table) {
    this.table = table;
    this.from = " FROM " + table.database().quote(table.name());
  }

  /** Selects columns in order, and in the place of the identity column, each part of the key. */
  Sql rows(List<Integer> columns, Condition filter, List<Sql> further) {
    List<String> items = new ArrayList<>();
    for (int column : columns) {
      if (column == table.identityColumn()) {
        table.key().forEach(part -> items.add(table.database().quote(part)));
      } else {
        items.add(name(column));
      }
    }
    List<Sql> tests = new ArrayList<>(further);
    Sql test = test(filter);
    if (test != null && test.parameters().size() <= MOST_PARAMETERS) {
      tests.add(0, test);
    }
    String head = "SELECT " + String.join(", ", items) + from;
    return Sql.join(" AND ", tests).between(tests.isEmpty() ? head : head + " WHERE ", "");
  }

  /** With no NULLS clause, a plain index serves this in either direction. */
  String orderBy(int column, boolean descending) {
    return " ORDER BY " + name(column) + (descending ? " DESC" : "");
  }

  Sql aggregate(String function, int column) {
    return Sql.of("SELECT " + function + "(" + name(column) + ")" + from);
  }

  Sql nullTest(int column, boolean isNull) {
    return Sql.of(name(column) + (isNull ? " IS NULL" : " IS NOT NULL"));
  }

  /** Passes the rows that come before a value, in a form that bounds the scan of an index. */
  Sql before(int column, boolean descending, Object floor) {
    Object parameter =
        type(column) == ValueType.WIDE_DECIMAL && floor instanceof Double d && Double.isFinite(d)
            ? BigDecimal.valueOf(d)
            : type(column).toParameter(floor);
    return Sql.of(name(column) + (descending ? " > ?" : " < ?"), parameter);
  }

  /** Returns null for a test that is better left to the reader. */
  private @Nullable Sql test(Condition condition) {
    if (condition instanceof NullTest test) {
      // A composite value can be neither NULL nor NOT NULL.
      return type(test.column()) == ValueType.OTHER ? null : nullTest(test.column(), test.isNull());
    }
    if (condition instanceof Comparison comparison) {
      return compare(comparison);
    }
    Junction junction = (Junction) condition;
    List<Sql> parts = junction.parts().stream().map(this::test).filter(Objects::nonNull).toList();
    if (parts.isEmpty() || (!junction.all() && parts.size() < junction.parts().size())) {
      return null;
    }
    return junction.all() ? Sql.join(" AND ", parts) : Sql.join(" OR ", parts).between("(", ")");
  }

  private @Nullable Sql compare(Comparison comparison) {
    Object value = comparison.value();
    ValueType type = type(comparison.column());
    if (value == null || !losesNoRow(type, comparison.operator(), value)) {
      return null;
    }
    String column = name(comparison.column());
    // Here a wide decimal is compared as the double that it becomes.
    String left =
        type == ValueType.WIDE_DECIMAL ? "CAST(" + column + " AS DOUBLE PRECISION)" : column;
    return Sql.of(left + " " + comparison.operator().sql + " ?", type.toParameter(value));
  }

  private boolean losesNoRow(ValueType type, Operator operator, Object value) {
    return switch (type) {
      case BOOLEAN, INTEGER, BIGINT, DECIMAL, DATE -> true;
      // A database's NaN is the greatest number, where ours is unordered: it only passes more.
      case REAL, DOUBLE -> Double.isFinite(((Number) value).doubleValue());
      case WIDE_DECIMAL ->
          Double.isFinite(((Number) value).doubleValue())
              && table.database().vendor() instanceof Postgres;
      // These hold of a timestamp whenever they hold of its whole milliseconds.
      case TIMESTAMP, INSTANT ->
          operator == Operator.LESS
              || operator == Operator.GREATER
              || operator == Operator.AT_LEAST;
      // Every collation calls equal strings equal. Some databases have no NUL, or no empty string.
      case TEXT ->
          operator == Operator.EQUAL
              && value instanceof String text
              && !text.isEmpty()
              && text.indexOf('\0') < 0;
      case TIME, OTHER -> false;
    };
  }

  private ValueType type(int column) {
    return table.columns().get(column).type();
  }

  private String name(int column) {
    return table.database().quote(table.columns().get(column).name());
  }
}
