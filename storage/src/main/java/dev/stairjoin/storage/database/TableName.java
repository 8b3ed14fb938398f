package dev.stairjoin.storage.database;

import org.jspecify.annotations.Nullable;

/** A table or view as its database spells it. The schema is null if the database has none. */
public record TableName(@Nullable String schema, String name, boolean isView) {}
