package dev.stairjoin.cli.spi;

/** Says that a subcommand's arguments are wrong, in a way that its parser cannot see. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UsageException(String message) {
    super(message);
  }
}
