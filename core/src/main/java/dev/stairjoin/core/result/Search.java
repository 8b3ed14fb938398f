package dev.stairjoin.core.result;

/**
 * Explores one branch from its best corner outward, in steps. It hands each result over once, in no
 * particular order.
 *
 * @param <S> the kind of sink that it needs
 */
public interface Search<S extends Sink> {
  /** No result still to be handed over has a greater rank. */
  long bound();

  /** A guess, from the steps so far, at how many results there are in all. */
  default double estimateTotal() {
    return Double.POSITIVE_INFINITY;
  }

  /** Takes a step, or returns false if nothing that is left can be wanted. */
  boolean step(S sink);

  /** Returns the search with the highest bound, the first among equals. */
  static <T extends Search<?>> T best(Iterable<T> searches) {
    T best = searches.iterator().next();
    for (T search : searches) {
      if (search != best && search.bound() > best.bound()) {
        best = search;
      }
    }
    return best;
  }
}
