package dev.stairjoin.jdbc.session;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/**
 * A compiled statement. Compiling changes nothing; only {@link #execute} does.
 *
 * @param rowType the type of its rows, or null if it returns a count
 */
public record Command(
    @Nullable RelDataType rowType,
    List<RelDataType> parameterTypes,
    Action action,
    BooleanSupplier validity) {

  /** Does nothing and refers to nothing. */
  public static final Command NONE = direct(null, (parameters, flag) -> new Result.Count(0));

  /** The work of a command. Parameters are plain values, as {@code Values} defines them. */
  @FunctionalInterface
  public interface Action {
    Result run(List<@Nullable Object> parameters, AtomicBoolean cancelFlag);
  }

  /** Returns a command without parameters that consults the catalog only when it runs. */
  static Command direct(@Nullable RelDataType rowType, Action action) {
    return new Command(rowType, List.of(), action, () -> true);
  }

  public Result execute(List<@Nullable Object> parameters, AtomicBoolean cancelFlag) {
    return action.run(parameters, cancelFlag);
  }

  /** Returns false if the statement must be compiled again before it runs. */
  public boolean isCurrent() {
    return validity.getAsBoolean();
  }
}
