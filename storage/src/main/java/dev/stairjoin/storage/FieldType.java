package dev.stairjoin.storage;

import dev.stairjoin.core.column.ColumnType;

/** The SQL type of a loaded column. Values are held as Calcite holds them. */
public enum FieldType {
  BOOLEAN(ColumnType.OBJECT),
  BIGINT(ColumnType.LONG),
  DOUBLE(ColumnType.DOUBLE),
  /** A {@code BigDecimal}. */
  DECIMAL(ColumnType.OBJECT),
  /** Milliseconds since midnight. */
  TIME(ColumnType.INT),
  /** Days since 1970. */
  DATE(ColumnType.INT),
  /** Milliseconds since 1970. */
  TIMESTAMP(ColumnType.LONG),
  VARCHAR(ColumnType.STRING);

  private final ColumnType columnType;

  FieldType(ColumnType columnType) {
    this.columnType = columnType;
  }

  public ColumnType columnType() {
    return columnType;
  }
}
