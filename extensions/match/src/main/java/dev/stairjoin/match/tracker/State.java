package dev.stairjoin.match.tracker;

/** Where a task stands. */
public enum State {
  /** To be asked, and not yet sent out in this round. */
  CREATED,
  POSTED,
  /** It has the answers that it needs. The same transaction goes on to decide it. */
  REVIEWABLE,
  COMPLETED,
  /** Its time ran out, or one of its records changed. */
  EXPIRED;

  public boolean isOpen() {
    return this == CREATED || this == POSTED;
  }
}
