package dev.stairjoin.storage;

import java.nio.file.Path;

/** A file, and the name of the table that it becomes. */
public record DataFile(String tableName, Path path) {}
