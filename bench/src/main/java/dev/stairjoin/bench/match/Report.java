package dev.stairjoin.bench.match;

import com.google.errorprone.annotations.FormatMethod;
import java.io.PrintWriter;
import java.util.Locale;

/** Prints Markdown tables, and remembers whether a target was missed. */
final class Report {
  private final PrintWriter out;
  private boolean missed;

  Report(PrintWriter out) {
    this.out = out;
  }

  void table(String... columns) {
    out.println();
    out.println("| " + String.join(" | ", columns) + " |");
    out.println("|---".repeat(columns.length) + "|");
  }

  @FormatMethod
  void row(String format, Object... cells) {
    out.println("| " + String.format(Locale.ROOT, format, cells) + " |");
    out.flush();
  }

  void note(String text) {
    out.println();
    out.println(text);
  }

  /** Returns the cell for a target. */
  String target(String text, boolean met) {
    missed |= !met;
    return met ? text : text + " MISSED";
  }

  boolean hasMissed() {
    return missed;
  }
}
