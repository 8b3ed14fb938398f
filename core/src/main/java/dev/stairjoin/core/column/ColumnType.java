package dev.stairjoin.core.column;

/** What {@link Column#get} returns. */
public enum ColumnType {
  /** {@link Integer}. */
  INT,
  /** {@link Long}. */
  LONG,
  /** {@link Double}. */
  DOUBLE,
  /** {@link String}, dictionary-coded. */
  STRING,
  /** Any other value: dictionary-coded, or a packed decimal. */
  OBJECT
}
