package dev.stairjoin.storage;

/** The name and type of a column. Only a DECIMAL has a precision and a scale. */
public record Field(String name, FieldType type, int precision, int scale) {
  /** The most columns that a file may have. */
  public static final int MAX_COLUMNS = 4096;

  public static final int MAX_DECIMAL_DIGITS = 38;

  public Field(String name, FieldType type) {
    this(name, type, 0, 0);
  }
}
