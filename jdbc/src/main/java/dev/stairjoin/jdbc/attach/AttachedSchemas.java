package dev.stairjoin.jdbc.attach;

import dev.stairjoin.storage.database.Database;
import dev.stairjoin.storage.database.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.Named;
import org.jspecify.annotations.Nullable;

/**
 * The attached databases as one statement sees them. Each is a schema that holds the tables of its
 * default schema, and its own schemas. A database is asked only when a name leads into it.
 */
public final class AttachedSchemas {
  private final Map<String, Database> databases;
  private final AtomicBoolean cancelFlag;
  private final Map<Database, List<TableName>> listed = new HashMap<>();
  private final Map<List<Object>, AttachedTable> described = new HashMap<>();

  public AttachedSchemas(Map<String, Database> databases, AtomicBoolean cancelFlag) {
    this.databases = databases;
    this.cancelFlag = cancelFlag;
  }

  public Lookup<Schema> lookup() {
    return new Names<>(
        List.copyOf(databases.values()),
        Database::name,
        database -> new Level(database, database.defaultSchema(), true));
  }

  /** Finds {@code database.table} or {@code database.schema.table}. */
  public @Nullable Table find(List<String> path) {
    Schema schema = Named.entityOrNull(lookup().getIgnoreCase(path.get(0)));
    for (int i = 1; i < path.size() - 1 && schema != null; i++) {
      schema = Named.entityOrNull(schema.subSchemas().getIgnoreCase(path.get(i)));
    }
    return schema == null
        ? null
        : Named.entityOrNull(schema.tables().getIgnoreCase(path.get(path.size() - 1)));
  }

  /** Returns every table of every database. */
  public List<Listing> list() {
    List<Listing> all = new ArrayList<>();
    for (Database database : databases.values()) {
      tables(database).forEach(name -> all.add(new Listing(database, name)));
    }
    return all;
  }

  public Table table(Listing listing) {
    return table(listing.database(), listing.table());
  }

  /** Whether any table has been looked up. */
  public boolean isUsed() {
    return !described.isEmpty();
  }

  /** Whether each table looked up is still attached, with the same columns. */
  public boolean isCurrent() {
    return described.values().stream()
        .map(AttachedTable::remote)
        .allMatch(t -> databases.containsValue(t.database()) && t.database().isUnchanged(t));
  }

  private List<TableName> tables(Database database) {
    return listed.computeIfAbsent(database, unused -> database.tables(cancelFlag));
  }

  private Table table(Database database, TableName name) {
    return described.computeIfAbsent(
        List.of(database, name), unused -> new AttachedTable(database.describe(name, cancelFlag)));
  }

  /** A table that is known by name alone. */
  public record Listing(Database database, TableName table) {
    /** The shortest name by which a query can call it. */
    public String path() {
      boolean bare = Objects.equals(table.schema(), database.defaultSchema());
      return database.name() + "." + (bare ? "" : table.schema() + ".") + table.name();
    }
  }

  private final class Level extends AbstractSchema {
    private final Database database;
    private final @Nullable String schema;
    private final boolean top;

    Level(Database database, @Nullable String schema, boolean top) {
      this.database = database;
      this.schema = schema;
      this.top = top;
    }

    @Override
    public Lookup<Table> tables() {
      return new Names<>(
          all().stream().filter(table -> Objects.equals(table.schema(), schema)).toList(),
          TableName::name,
          name -> table(database, name));
    }

    @Override
    public Lookup<Schema> subSchemas() {
      List<String> names =
          top
              ? all().stream().map(TableName::schema).filter(Objects::nonNull).distinct().toList()
              : List.of();
      return new Names<>(names, name -> name, name -> new Level(database, name, false));
    }

    private List<TableName> all() {
      return AttachedSchemas.this.tables(database);
    }
  }

  /** Matches in any letter case, but prefers the exact spelling: a database may have both. */
  private record Names<K, T>(List<K> keys, Function<K, String> nameOf, Function<K, T> open)
      implements Lookup<T> {
    @Override
    public @Nullable T get(String name) {
      return Named.entityOrNull(getIgnoreCase(name));
    }

    @Override
    public @Nullable Named<T> getIgnoreCase(String name) {
      return keys.stream()
          .filter(key -> nameOf.apply(key).equals(name))
          .findFirst()
          .or(() -> keys.stream().filter(k -> nameOf.apply(k).equalsIgnoreCase(name)).findFirst())
          .map(key -> new Named<>(nameOf.apply(key), open.apply(key)))
          .orElse(null);
    }

    @Override
    public Set<String> getNames(LikePattern pattern) {
      return keys.stream().map(nameOf).filter(pattern.matcher()::apply).collect(Collectors.toSet());
    }
  }
}
