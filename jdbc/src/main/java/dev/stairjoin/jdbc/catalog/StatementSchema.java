package dev.stairjoin.jdbc.catalog;

import dev.stairjoin.core.Parallel;
import dev.stairjoin.jdbc.attach.AttachedSchemas;
import dev.stairjoin.jdbc.dialect.Dialect;
import dev.stairjoin.jdbc.spi.TableSet;
import dev.stairjoin.rules.table.ColumnScan;
import dev.stairjoin.sql.FileCall;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelProtoDataType;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.Named;
import org.jspecify.annotations.Nullable;

/**
 * The catalog as one statement sees it. A name keeps the table that it first resolved to, so a plan
 * and its open results are safe from a later DROP or reload, and the plan can tell when it is
 * stale.
 */
public final class StatementSchema {
  /** A plan made for a much smaller table is still right, but may be slow. */
  private static final int GROWTH_ALLOWANCE = 1000;

  private record Pin(Entry entry, Table table, long rows) {}

  private final Catalog catalog;
  private final RelDataTypeFactory types;
  private final LoadListener listener;
  private final AttachedSchemas attached;
  private final Map<String, Pin> pins = new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);

  /** What each call of READ_CSV or READ_PARQUET stood for. Here letter case counts. */
  private final Map<String, Entry> calls = new ConcurrentHashMap<>();

  /** The tables that stand for calls of other table functions. */
  private final Map<String, Table> added = new ConcurrentHashMap<>();

  private final CalciteSchema root = CalciteSchema.createRootSchema(false, false, "", new Root());

  private @Nullable Set<String> likelyColumns;

  public StatementSchema(
      Catalog catalog, RelDataTypeFactory types, AtomicBoolean cancelFlag, LoadListener listener) {
    this.catalog = catalog;
    this.types = types;
    this.listener = listener;
    this.attached = new AttachedSchemas(catalog.databases(), cancelFlag);
  }

  public AttachedSchemas attached() {
    return attached;
  }

  public CalciteSchema root() {
    return root;
  }

  /**
   * Resolves names all at once, which keeps the cores busy even if no file can be split.
   *
   * @param columns the names of the columns that are likely to be read, or null for all
   */
  public void resolve(Collection<String> names, @Nullable Set<String> columns) {
    boolean views = names.stream().map(catalog::find).anyMatch(Entry.View.class::isInstance);
    likelyColumns = views ? null : columns;
    List<Entry> unread =
        names.stream()
            .map(catalog::find)
            .filter(entry -> entry instanceof FileEntry file && file.current() == null)
            .distinct()
            .toList();
    if (!unread.isEmpty()) {
      Parallel.each(unread.size(), i -> table(unread.get(i)));
    }
    pinSets(names.stream().map(catalog::find).toList());
  }

  /** Reads the tables of one set together. Behind a view there may be any of them. */
  private void pinSets(List<@Nullable Entry> named) {
    boolean anyView = named.stream().anyMatch(entry -> entry instanceof Entry.View);
    Map<TableSet, List<SetEntry>> bySet = new LinkedHashMap<>();
    for (Entry entry : catalog.entries()) {
      if (entry instanceof SetEntry member
          && !uses(member.name())
          && (named.contains(member) || (anyView && member.wasLoaded()))) {
        bySet.computeIfAbsent(member.set(), unused -> new ArrayList<>()).add(member);
      }
    }
    for (List<SetEntry> members : bySet.values()) {
      List<StoredTable> tables = SetEntry.load(members, types, listener);
      for (int i = 0; i < tables.size(); i++) {
        pins.put(members.get(i).name(), new Pin(members.get(i), tables.get(i), 0));
      }
    }
  }

  public Table table(Entry entry) {
    Pin pin = pins.get(entry.name());
    if (pin == null) {
      Table table = open(entry);
      pin = new Pin(entry, table, table instanceof StoredTable stored ? stored.data().size() : 0);
      pins.put(entry.name(), pin);
    }
    return pin.table();
  }

  /** Loads the columns that a plan's scans read, of the files that are loaded by column. */
  public void fill(List<ColumnScan> scans) {
    List<Pin> files =
        pins.values().stream().filter(pin -> pin.entry() instanceof FileEntry).toList();
    if (!files.isEmpty()) {
      Parallel.each(files.size(), i -> fill(files.get(i), scans));
    }
  }

  private void fill(Pin pin, List<ColumnScan> scans) {
    List<Integer> columns =
        scans.stream()
            .filter(scan -> scan.source().equals(pin.table()))
            .flatMap(scan -> scan.columnsRead().stream())
            .toList();
    fill(pin.entry(), columns);
  }

  /** Loads some columns of a table, if it is a file that is loaded by column. */
  public void fill(Entry entry, List<Integer> columns) {
    if (entry instanceof FileEntry file) {
      file.fill((StoredTable) table(entry), columns, listener);
    }
  }

  /** Adds a table that only this statement sees. */
  public void add(String name, Table table) {
    added.put(name, table);
  }

  public boolean uses(String name) {
    return pins.containsKey(name);
  }

  /** Returns whether every name used so far would resolve to much the same table again. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isCurrent() {
    for (Map.Entry<String, Entry> call : calls.entrySet()) {
      if (catalog.find(call.getKey()) != call.getValue()) {
        return false;
      }
    }
    for (Pin pin : pins.values()) {
      Entry entry = pin.entry();
      if (catalog.find(entry.name()) != entry
          || (entry instanceof FileEntry file && file.current() != pin.table())
          || (entry instanceof SetEntry member && member.current() != pin.table())
          || (entry instanceof Entry.Memory memory
              && memory.table().data().size() > 2 * pin.rows() + GROWTH_ALLOWANCE)) {
        return false;
      }
    }
    return attached.isCurrent();
  }

  private Table open(Entry entry) {
    if (entry instanceof FileEntry file) {
      return file.load(types, likelyColumns, listener);
    }
    if (entry instanceof SetEntry member) {
      return SetEntry.load(List.of(member), types, listener).get(0);
    }
    return entry instanceof Entry.Memory memory ? memory.table() : ((Entry.View) entry).table();
  }

  private final class Root extends AbstractSchema implements Lookup<Table> {
    @Override
    public Lookup<Table> tables() {
      return this;
    }

    @Override
    public Lookup<Schema> subSchemas() {
      return attached.lookup();
    }

    @Override
    protected Map<String, RelProtoDataType> getTypeMap() {
      return Dialect.TYPE_ALIASES;
    }

    @Override
    public @Nullable Table get(String name) {
      return Named.entityOrNull(getIgnoreCase(name));
    }

    @Override
    public @Nullable Named<Table> getIgnoreCase(String name) {
      Table own = added.get(name);
      if (own != null) {
        return new Named<>(name, own);
      }
      Entry entry;
      if (FileCall.isCall(name)) {
        entry = calls.computeIfAbsent(name, catalog::find);
      } else {
        Pin pin = pins.get(name);
        entry = pin == null ? catalog.find(name) : pin.entry();
      }
      return entry == null ? null : new Named<>(entry.name(), table(entry));
    }

    @Override
    public Set<String> getNames(LikePattern pattern) {
      return catalog.entries().stream()
          .map(Entry::name)
          .filter(pattern.matcher()::apply)
          .collect(Collectors.toSet());
    }
  }
}
