package dev.stairjoin.jdbc.spi;

import java.util.List;

/** What a query's constants require of a row's text columns. NULL meets no such requirement. */
public sealed interface Demand {
  Demand EVERYTHING = new All(List.of());

  /** The value is this text, but for white space at either end. */
  record Equal(int column, String text) implements Demand {}

  /** The value contains this text, in some letter case. */
  record Contains(int column, String text) implements Demand {}

  /** Every part holds. */
  record All(List<Demand> parts) implements Demand {}

  /** Some part holds. */
  record Any(List<Demand> parts) implements Demand {}
}
