package dev.stairjoin.rules.shape;

/** Why a rule leaves a plan alone. It unwinds the analysis, and EXPLAIN ANALYZE prints it. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  public Refusal(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
