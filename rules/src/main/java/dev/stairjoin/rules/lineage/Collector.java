package dev.stairjoin.rules.lineage;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.lineage.Lineage;
import dev.stairjoin.core.lineage.LineageBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;

/** Turns the rows of a merge's input into lineages. */
final class Collector {
  private final LineageBudget budget;
  private final List<IntToLongFunction> ids = new ArrayList<>();
  private final List<Column> probabilities = new ArrayList<>();
  private final List<Column> merged = new ArrayList<>();

  Collector(Table rows, List<Factor> factors, Events events) {
    this.budget = events.budget;
    for (Factor factor : factors) {
      if (factor instanceof Factor.Row row) {
        ids.add(events.ids(row, rows));
        probabilities.add(Probabilities.asDoubles(rows.column(row.probability())));
      } else {
        merged.add(rows.column(((Factor.Merged) factor).lineage()));
      }
    }
  }

  /** An operand that is returned as the product was not charged again. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean isSame(Lineage a, Lineage b) {
    return a == b;
  }

  /** Collects the derivations of one answer after another, on one thread. */
  final class Answer {
    private final Lineage.Builder answer = new Lineage.Builder(budget);
    private final Lineage.Builder single = new Lineage.Builder(budget);
    private final long[] clause = new long[ids.size()];
    private final double[] weights = new double[ids.size()];

    void add(int row) {
      int count = readBaseRows(row);
      if (merged.isEmpty()) {
        answer.addClause(clause, weights, count);
        return;
      }
      Lineage product = single.addClause(clause, weights, count).build();
      long held = product.bytes();
      for (Column column : merged) {
        if (column.get(row) instanceof Derivations factor) {
          Lineage next = Lineage.and(product, factor.lineage, budget);
          held += isSame(next, product) || isSame(next, factor.lineage) ? 0 : next.bytes();
          product = next;
        }
      }
      answer.or(product);
      budget.release(held);
    }

    Lineage finish() {
      return answer.build();
    }

    /** Only the first of a row's occurrences carries its probability. */
    private int readBaseRows(int row) {
      int count = 0;
      for (int factor = 0; factor < clause.length; factor++) {
        long id = ids.get(factor).applyAsLong(row);
        boolean fresh = id != Events.ABSENT;
        for (int i = 0; i < count; i++) {
          fresh &= clause[i] != id;
        }
        if (fresh) {
          clause[count] = id;
          weights[count++] = Probabilities.get(probabilities.get(factor), row);
        }
      }
      return count;
    }
  }
}
