package dev.stairjoin.jdbc.session;

import dev.stairjoin.core.StairjoinException;

/**
 * Whether SQL may name files and databases. Once off it stays off, so that an embedder can run
 * statements that it does not trust. The files in the URL were named by the embedder, and stay.
 */
public final class ExternalAccess {
  public static final String NAME = "external_access";

  private volatile boolean allowed = true;

  /** Refuses a feature, such as "COPY". Call it when a statement runs, not only as it compiles. */
  public void require(String feature) {
    if (!allowed) {
      throw new StairjoinException(
          feature + " is not allowed, because " + NAME + " is false on this connection");
    }
  }

  public boolean isAllowed() {
    return allowed;
  }

  void set(String value) {
    if (value.strip().equalsIgnoreCase("false")) {
      allowed = false;
    } else if (!value.strip().equalsIgnoreCase("true")) {
      throw new StairjoinException(
          "Invalid value '" + value + "' for setting " + NAME + ": expected true or false");
    } else if (!allowed) {
      throw new StairjoinException(NAME + " is false, and cannot be switched on again");
    }
  }
}
