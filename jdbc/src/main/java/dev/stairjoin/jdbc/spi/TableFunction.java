package dev.stairjoin.jdbc.spi;

import java.util.List;
import java.util.Map;

/**
 * A function in FROM, such as {@code TABLE(F(name => 'value', ...))}, found by {@link
 * java.util.ServiceLoader} when a statement first calls any. Each connection has its own instance,
 * which several statements may use at once.
 *
 * <p>A call is a table like any other: it is uncertain if it has a column {@code conf}, and its
 * rows have an identity. They are computed when an execution first reads them, and kept until it
 * ends.
 *
 * <p>Arguments arrive as text, under names in lower case. An {@code ARRAY} of strings arrives with
 * commas between them. A {@link dev.stairjoin.core.StairjoinException} is shown to the user.
 */
public interface TableFunction {
  /** In upper case. */
  String name();

  /**
   * The arguments that may be {@code ?}, each with a string or a double that stands in for its
   * value until that is bound. They must have no effect on the columns.
   */
  default Map<String, Object> standIns() {
    return Map.of();
  }

  /**
   * Checks a call, without doing its work. It is called again before a plan is reused, and the plan
   * is made anew if the answer differs.
   */
  Signature check(Map<String, String> arguments, Host host);

  /** Begins an execution of a statement with these calls, again without doing their work. */
  Job start(List<Call> calls, Run run);
}
