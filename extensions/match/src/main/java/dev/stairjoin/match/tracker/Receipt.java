package dev.stairjoin.match.tracker;

/**
 * What became of an event.
 *
 * @param reason why it was rejected, or else empty
 */
public record Receipt(Kind kind, String reason) {
  static final Receipt ACCEPTED = new Receipt(Kind.ACCEPTED, "");
  static final Receipt REPEATED = new Receipt(Kind.REPEATED, "");

  /** The fates of an event. After any of them, its sender need not send it again. */
  public enum Kind {
    ACCEPTED,
    REPEATED,
    REJECTED
  }
}
