package dev.stairjoin.match.tracker;

/** How a task ended. */
public enum Verdict {
  SAME,
  DIFFERENT,
  /** The vote was split, or the task expired for the last time. */
  UNRESOLVED
}
