package dev.stairjoin.core;

/** A failure that the user can act on. Its message names the cause and the place. */
public class StairjoinException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public StairjoinException(String message) {
    super(message);
  }

  public StairjoinException(String message, Throwable cause) {
    super(message, cause);
  }
}
