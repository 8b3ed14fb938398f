package dev.stairjoin.storage;

/** The SQL type of a loaded column. Values are held as Calcite holds them. */
public enum FieldType {
  /** An OBJECT column of {@link Boolean}. */
  BOOLEAN,
  /** A LONG column. */
  BIGINT,
  /** A DOUBLE column. */
  DOUBLE,
  /** An INT column of days since 1970. */
  DATE,
  /** A LONG column of milliseconds since 1970. */
  TIMESTAMP,
  /** A STRING column. */
  VARCHAR
}
