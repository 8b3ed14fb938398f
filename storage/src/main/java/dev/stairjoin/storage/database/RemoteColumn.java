package dev.stairjoin.storage.database;

/** A column of a database's table. Only a DECIMAL has a precision and a scale. */
public record RemoteColumn(String name, ValueType type, int precision, int scale) {
  RemoteColumn(String name, ValueType type) {
    this(name, type, 0, 0);
  }
}
