package dev.stairjoin.core.result;

/** Where a {@link Search} puts the results that it finds. */
public interface Sink {
  Cut cut();

  /** Takes a copy of a result, if it is wanted. */
  void add(long rank, int[] tuple);
}
