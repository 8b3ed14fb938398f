package dev.stairjoin.core.result;

import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.SortKey;
import java.util.List;

/** The query's ORDER BY, over the tuples of all its branches. Negative means "comes first". */
public final class ResultOrder {
  private final SortKey[] keys;
  private final OpenBranch[] branches;

  public ResultOrder(List<SortKey> keys, List<OpenBranch> branches) {
    this.keys = keys.toArray(SortKey[]::new);
    this.branches = branches.toArray(OpenBranch[]::new);
  }

  int keyCount() {
    return keys.length;
  }

  boolean isExact(int key) {
    return keys[key].exact();
  }

  /** Whether results whose scores have equal rank may come in any order. */
  boolean isDecidedByRank() {
    return keys.length == 1 && keys[0].exact();
  }

  long rank(int key, int[] tuple) {
    return keys[key].rank(evaluator(key, tuple).key(tuple));
  }

  /** Compares two results whose scores have equal rank. */
  int compareTied(int[] a, int[] b) {
    int order = compareValues(0, a, b);
    for (int key = 1; key < keys.length && order == 0; key++) {
      order = compare(key, a, b);
    }
    return order;
  }

  /** Compares by one sort key. */
  int compare(int key, int[] a, int[] b) {
    int order = Long.compare(rank(key, b), rank(key, a));
    return order != 0 ? order : compareValues(key, a, b);
  }

  /** Compares by one sort key whose ranks are equal. */
  @SuppressWarnings("unchecked")
  int compareValues(int key, int[] a, int[] b) {
    if (keys[key].exact()) {
      return 0;
    }
    Object x = evaluator(key, a).value(a);
    Object y = evaluator(key, b).value(b);
    if (x == null || y == null) {
      return 0; // Only NULL has the rank of NULL.
    }
    int order = Integer.signum(((Comparable<Object>) x).compareTo(y));
    return keys[key].descending() ? -order : order;
  }

  /**
   * Whether a sort key can be read off a tuple that is settled only in the given inputs. A computed
   * key cannot: it might fail on rows that turn out not to join.
   */
  boolean isSettled(int key, int[] tuple, int inputs) {
    Expression expression = branches[tuple[tuple.length - 1]].branch().sortKeys().get(key);
    return expression.column() >= 0 && (expression.inputs() & ~inputs) == 0;
  }

  private Evaluator evaluator(int key, int[] tuple) {
    return branches[tuple[tuple.length - 1]].sortKey(key);
  }
}
