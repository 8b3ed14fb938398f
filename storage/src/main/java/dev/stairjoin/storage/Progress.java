package dev.stairjoin.storage;

/** Hears how far a long task has come, on the thread that asked for it. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (task, done, total) -> {};

  /**
   * Only the last call of a successful task has {@code done == total}.
   *
   * @param task a verb and its object, as in "Loading hotels"
   */
  void update(String task, long done, long total);
}
