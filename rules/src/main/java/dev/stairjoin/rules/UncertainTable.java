package dev.stairjoin.rules;

import dev.stairjoin.sql.validate.Uncertainty;

/**
 * A Calcite table that names its confidence column, which then need not be called {@code conf}. A
 * table implements this, or returns it from {@link org.apache.calcite.schema.Wrapper#unwrap}.
 */
public interface UncertainTable extends Uncertainty.Known {
  /** The exact name of the numeric column that holds each row's probability. */
  String confidenceColumn();

  @Override
  default Uncertainty uncertainty() {
    return Uncertainty.UNCERTAIN;
  }
}
