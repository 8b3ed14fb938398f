package dev.stairjoin.storage;

/** The name and type of a column. */
public record Field(String name, FieldType type) {}
