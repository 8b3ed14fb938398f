package dev.stairjoin.bench.measure;

import static java.util.stream.Collectors.joining;

import dev.stairjoin.bench.engine.Work;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** A line of the report's Markdown table. A ratio is the rival's figure divided by ours. */
public final class Line {
  private final Map<Cell, String> cells = new EnumMap<>(Cell.class);
  private final List<String> notes = new ArrayList<>();
  private boolean failed;

  private enum Cell {
    CASE("Case", 24),
    OURS("Stairjoin", 9),
    RIVAL("Against", 11),
    THEIRS("Theirs", 8),
    RATIO("Ratio", 8),
    TARGET("Target", 6),
    RESULT("Result", 6),
    ANSWERS("Answers", 7),
    READ("Inputs read", 14),
    NAIVE_SCALE("Naive scale", 11),
    OURS_THERE("Ours there", 10),
    NO_REWRITE("rewrite=false", 13),
    CALCITE("Calcite", 8),
    NOTES("Notes", 5);

    final String title;
    final int width;

    Cell(String title, int width) {
      this.title = title;
      this.width = width;
    }
  }

  public Line(String name) {
    cells.put(Cell.CASE, name);
  }

  public static String header() {
    return row(cell -> cell.title) + "\n" + row(cell -> "-".repeat(cell.width));
  }

  /** Whether an answer was wrong or a query failed. A missed target is not a failure. */
  public boolean failed() {
    return failed;
  }

  public Line fail(String reason) {
    failed = true;
    cells.put(Cell.RESULT, "FAILED");
    return note(reason);
  }

  Line note(String text) {
    notes.add(text.replaceAll("[\\s\\p{Cntrl}]+", " ").replace("|", "\\|"));
    cells.put(Cell.NOTES, String.join("; ", notes));
    return this;
  }

  Line ours(Timing ours) {
    cells.put(Cell.OURS, time(ours));
    return this;
  }

  Line against(String rival, Timing ours, Timing theirs, double target) {
    cells.put(Cell.THEIRS, time(theirs));
    return ratio(rival, theirs.timedOut() ? "> " : "", theirs.seconds() / ours.seconds(), target);
  }

  Line bytes(long ours, long raw, double target) {
    cells.put(Cell.OURS, digits(ours / 1e6) + " MB");
    cells.put(Cell.THEIRS, digits(raw / 1e6) + " MB");
    return ratio("raw columns", "", (double) raw / Math.max(1, ours), target);
  }

  Line check(String rival, Timing ours, Timing theirs) {
    if (theirs.timedOut()) {
      return note(rival + " timed out");
    }
    if (!Objects.equals(ours.answer(), theirs.answer())) {
      cells.put(Cell.ANSWERS, "DIFFER");
      return fail("ours is " + ours.answer() + ", and that of " + rival + " is " + theirs.answer());
    }
    cells.putIfAbsent(Cell.ANSWERS, "agree");
    return this;
  }

  Line read(Work work) {
    String shares =
        work.inputs().stream()
            .map(input -> digits(100.0 * input.read() / Math.max(1, input.available())) + "%")
            .collect(joining(" "));
    cells.put(Cell.READ, shares);
    return shares.isEmpty() ? note("not rewritten") : this;
  }

  Line naive(double scale, Timing ours, Timing noRewrite) {
    cells.put(Cell.NAIVE_SCALE, digits(scale));
    cells.put(Cell.OURS_THERE, time(ours));
    cells.put(Cell.NO_REWRITE, time(noRewrite));
    boolean met = noRewrite.seconds() / ours.seconds() >= Rival.NO_REWRITE.target();
    return met ? this : note("MISSED: over 10% slower than rewrite=false");
  }

  Line calcite(Timing stock) {
    cells.put(Cell.CALCITE, time(stock));
    return this;
  }

  @Override
  public String toString() {
    return row(cell -> cells.getOrDefault(cell, ""));
  }

  private Line ratio(String rival, String prefix, double ratio, double target) {
    cells.put(Cell.RIVAL, rival);
    cells.put(Cell.RATIO, prefix + digits(ratio) + "x");
    cells.put(Cell.TARGET, digits(target) + "x");
    cells.put(Cell.RESULT, ratio >= target ? "met" : "MISSED");
    return this;
  }

  private static String row(Function<Cell, String> text) {
    return Arrays.stream(Cell.values())
        .map(cell -> ("%-" + cell.width + "s").formatted(text.apply(cell)))
        .collect(joining(" | ", "| ", " |"));
  }

  private static String time(Timing timing) {
    double seconds = timing.seconds();
    return (timing.timedOut() ? "> " : "")
        + (seconds < 1 ? digits(1000 * seconds) + " ms" : digits(seconds) + " s");
  }

  private static String digits(double value) {
    return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
