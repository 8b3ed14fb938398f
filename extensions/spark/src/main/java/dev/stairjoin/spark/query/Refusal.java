package dev.stairjoin.spark.query;

/** Says why a join is left to Spark. It never reaches the user as an error. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  public Refusal(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  public static void unless(boolean condition, String reason) {
    if (!condition) {
      throw new Refusal(reason);
    }
  }

  public String reason() {
    return reason;
  }
}
