package dev.stairjoin.jdbc;

import com.google.common.base.Throwables;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.sql.SyntaxException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.time.DateTimeException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.validate.SqlValidatorException;
import org.jspecify.annotations.Nullable;

/** Turns whatever a statement throws into one message for its author. The cause is kept. */
final class Errors {
  private Errors() {}

  /** Work that may fail in any way. */
  @FunctionalInterface
  interface Work<T> {
    T run() throws SQLException;
  }

  static <T> T guard(Work<T> work) throws SQLException {
    try {
      return work.run();
    } catch (RuntimeException | Error e) {
      throw translate(e);
    }
  }

  static SQLException translate(Throwable failure) {
    List<Throwable> chain = Throwables.getCausalChain(failure);
    for (Throwable cause : chain) {
      SQLException known = deliberate(cause, failure);
      if (known != null) {
        return known;
      }
    }
    Throwable root = chain.get(chain.size() - 1);
    String message = oneLine(root.getMessage());
    if (root instanceof ArithmeticException) {
      return message.contains("by zero") || message.contains("Division undefined")
          ? new SQLDataException("Division by zero", "22012", failure)
          : new SQLDataException("Number out of range: " + message, "22003", failure);
    }
    if (message.contains("grows beyond 64 KB")) {
      return new SQLException(
          "The query is too large to compile. Select fewer columns or expressions",
          "54001",
          failure);
    }
    if (root instanceof NumberFormatException) {
      return new SQLDataException(
          "Not a number: " + message.replace("For input string: ", ""), "22018", failure);
    }
    if (message.endsWith("agg SINGLE_VALUE")) {
      return new SQLDataException(
          "A subquery used as a value returned several rows", "21000", failure);
    }
    boolean readable =
        root instanceof IllegalArgumentException
            || root instanceof DateTimeException
            || root instanceof UnsupportedOperationException
            || root.getClass() == RuntimeException.class
            || root.getClass() == IllegalStateException.class;
    // Calcite's functions report bad arguments in these types, and so does its planner its faults.
    if (readable && !message.isEmpty() && message.length() < 300 && !namesJavaCode(message)) {
      return new SQLException(message, failure);
    }
    return new SQLException(
        "Stairjoin cannot run this statement because of an internal error", "XX000", failure);
  }

  /** Returns the report of a cause whose message was written for users, else null. */
  private static @Nullable SQLException deliberate(Throwable cause, Throwable failure) {
    if (cause instanceof SyntaxException) {
      return new SQLSyntaxErrorException(cause.getMessage(), "42000", failure);
    }
    if (cause instanceof StairjoinException) {
      return new SQLException(cause.getMessage(), failure);
    }
    if (cause instanceof CalciteContextException context && context.getCause() != null) {
      return new SQLSyntaxErrorException(
          "Error at line "
              + context.getPosLine()
              + ", column "
              + context.getPosColumn()
              + ": "
              + oneLine(context.getCause().getMessage()),
          "42000",
          failure);
    }
    if (cause instanceof CalciteException || cause instanceof SqlValidatorException) {
      return new SQLException(oneLine(cause.getMessage()), failure);
    }
    if (cause instanceof RelOptPlanner.CannotPlanException
        || String.valueOf(cause.getMessage()).startsWith("Unable to implement Enumerable")) {
      return new SQLFeatureNotSupportedException(
          "The statement uses a function or construct that Calcite can parse but not run",
          "0A000",
          failure);
    }
    if (cause instanceof OutOfMemoryError) {
      return new SQLException(
          "Out of memory: the heap is limited to "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MB. Raise that with the JVM's option -Xmx",
          "53200",
          failure);
    }
    if (cause instanceof StackOverflowError) {
      return new SQLException("The statement is nested too deeply", "54001", failure);
    }
    return null;
  }

  private static boolean namesJavaCode(String message) {
    return Pattern.compile("\\b(java|org|dev|com)\\.[a-z]+\\.|rel#").matcher(message).find();
  }

  private static String oneLine(@Nullable String message) {
    return message == null ? "" : message.strip().replaceAll("\\s*\\R\\s*", " ");
  }
}
