package dev.stairjoin.rules.lineage;

import dev.stairjoin.core.lineage.Lineage;

/** A lineage as the value of a column, with what names its events. */
public final class Derivations {
  /** LINEAGE() spells out this many, and counts the rest. */
  private static final int MOST_SHOWN = 20;

  final Lineage lineage;
  private final Events events;

  Derivations(Lineage lineage, Events events) {
    this.lineage = lineage;
    this.events = events;
  }

  /** Returns the text of LINEAGE(), which if {@code enclose} can be an operand of AND. */
  public String describe(boolean enclose) {
    String text = lineage.describe(events::name, MOST_SHOWN);
    return enclose && lineage.clauses() > 1 ? "(" + text + ")" : text;
  }
}
