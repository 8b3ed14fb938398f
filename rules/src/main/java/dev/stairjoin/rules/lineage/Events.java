package dev.stairjoin.rules.lineage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MapMaker;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.lineage.LineageBudget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.apache.calcite.DataContext;

/**
 * Numbers the base rows that one execution's merges meet, so that they agree on which are the same.
 * An id is the number of an origin, then the number of a row in it.
 */
final class Events {
  /** The id where a derivation has no row of an origin. */
  static final long ABSENT = -1;

  /** What numbering a row by its key holds, in a list and in a map. */
  private static final int KEY_BYTES = 128;

  /** A data context is all that the operators of an execution share, whoever planned it. */
  private static final Map<DataContext, Events> EXECUTIONS = new MapMaker().weakKeys().makeMap();

  final LineageBudget budget;
  private final List<Family> families = new ArrayList<>();

  /** The keys met so far, if the origin's rows are not numbered already. */
  private record Family(Origin origin, List<List<Object>> keys, Map<Object, Integer> numbers) {}

  private long anonymous;

  private Events(long memoryLimit) {
    this.budget = new LineageBudget(memoryLimit);
  }

  static Events of(DataContext execution, long memoryLimit) {
    return EXECUTIONS.computeIfAbsent(execution, unused -> new Events(memoryLimit));
  }

  /** Returns the id of a factor's event in each row of a table. */
  synchronized IntToLongFunction ids(Factor.Row factor, Table rows) {
    if (!factor.origin().hasIdentity()) {
      // Such a row is met only once. Its id lies below ABSENT, and has no name.
      long first = ABSENT - 1 - anonymous;
      anonymous += rows.size();
      return row -> first - row;
    }
    int number = numberOf(factor.origin());
    long base = (long) number << Integer.SIZE;
    List<Column> identity = factor.identity().stream().map(rows::column).toList();
    Column first = identity.get(0);
    if (factor.origin().isRowNumber()) {
      return row -> first.isNull(row) ? ABSENT : base + first.getLong(row);
    }
    long[] ids = new long[rows.size()];
    for (int row = 0; row < ids.length; row++) {
      ids[row] = first.isNull(row) ? ABSENT : base + number(families.get(number), identity, row);
    }
    return row -> ids[row];
  }

  synchronized String name(long id) {
    Family family = families.get((int) (id >>> Integer.SIZE));
    List<Object> parts =
        family.origin.isRowNumber() ? List.of((int) id) : family.keys.get((int) id);
    StringBuilder name = new StringBuilder(family.origin.name());
    for (int i = 0; i < parts.size(); i++) {
      name.append(Origin.describe(parts.get(i), family.origin.numbered().get(i), i == 0));
    }
    return name.toString();
  }

  private int numberOf(Origin origin) {
    for (int i = 0; i < families.size(); i++) {
      if (families.get(i).origin.key().equals(origin.key())) {
        return i;
      }
    }
    families.add(new Family(origin, new ArrayList<>(), new HashMap<>()));
    return families.size() - 1;
  }

  private int number(Family family, List<Column> identity, int row) {
    List<Object> key = identity.stream().map(column -> requireNonNull(column.get(row))).toList();
    return family.numbers.computeIfAbsent(
        key,
        unused -> {
          budget.charge(KEY_BYTES);
          family.keys.add(key);
          return family.keys.size() - 1;
        });
  }
}
