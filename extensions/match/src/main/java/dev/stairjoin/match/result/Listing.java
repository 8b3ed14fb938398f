package dev.stairjoin.match.result;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnBuilder;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.storage.DataFiles;
import dev.stairjoin.storage.Field;
import dev.stairjoin.storage.FieldType;
import dev.stairjoin.storage.LoadedTable;
import dev.stairjoin.storage.write.OutputFile;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Columns that are computed from a list of items, to become an SQL table or a file. */
public final class Listing<T> {
  private static final Pattern WHOLE = Pattern.compile("0|-?[1-9][0-9]{0,17}");
  private static final Pattern DECIMAL = Pattern.compile("-?(0|[1-9][0-9]{0,14})(\\.[0-9]+)?");

  private final List<T> items;
  private final List<Field> fields = new ArrayList<>();
  private final List<Function<T, @Nullable Object>> values = new ArrayList<>();
  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  public Listing(List<T> items) {
    this.items = items;
  }

  /** Adds a column. A name that is taken gets a number, as in {@code id_2}. */
  public Listing<T> add(String name, FieldType type, Function<T, @Nullable Object> value) {
    String unique = name;
    for (int copy = 2; !names.add(unique); copy++) {
      unique = name + "_" + copy;
    }
    fields.add(new Field(unique, type));
    values.add(value);
    return this;
  }

  public Listing<T> text(String name, Function<T, @Nullable Object> value) {
    return add(name, FieldType.VARCHAR, value);
  }

  /**
   * Adds a column of users' text, in which the empty string is NULL. It is numeric if all of it is
   * plain numbers, which are written back digit for digit.
   */
  Listing<T> cells(String name, Function<T, String> text) {
    return typed(name, text, /* fractions= */ true);
  }

  /** As {@link #cells}, but "1.10" and "1.1" stay two ids. */
  Listing<T> ids(String name, Function<T, String> text) {
    return typed(name, text, /* fractions= */ false);
  }

  private Listing<T> typed(String name, Function<T, String> text, boolean fractions) {
    Supplier<Stream<String>> filled = () -> items.stream().map(text).filter(s -> !s.isEmpty());
    FieldType type;
    if (filled.get().findAny().isPresent() && filled.get().allMatch(WHOLE.asMatchPredicate())) {
      type = FieldType.BIGINT;
    } else if (fractions
        && filled.get().findAny().isPresent()
        && filled.get().allMatch(DECIMAL.asMatchPredicate())) {
      type = FieldType.DOUBLE;
    } else {
      type = FieldType.VARCHAR;
    }
    return add(
        name,
        type,
        item -> {
          String cell = text.apply(item);
          return cell.isEmpty() ? null : type == FieldType.VARCHAR ? cell : new BigDecimal(cell);
        });
  }

  public List<String> columns() {
    return Lists.transform(fields, Field::name);
  }

  LoadedTable toTable() {
    List<Column> columns = new ArrayList<>();
    for (int c = 0; c < fields.size(); c++) {
      ColumnBuilder column = new ColumnBuilder(fields.get(c).type().columnType(), items.size());
      for (T item : items) {
        column.add(values.get(c).apply(item));
      }
      columns.add(column.build());
    }
    return new LoadedTable(fields, new Table(columns, items.size()));
  }

  /**
   * Checks the name of a file to write, and touches nothing.
   *
   * @param escapeFormulas whether text that a spreadsheet would run gets an apostrophe before it
   */
  public static OutputFile file(Path path, boolean escapeFormulas) {
    return new OutputFile(
        path.toString(),
        DataFiles.isDelimited(path)
            ? Map.of("escape_formulas", String.valueOf(escapeFormulas))
            : Map.of());
  }

  public void writeTo(OutputFile file) {
    Iterator<@Nullable Object[]> rows =
        Iterators.transform(
            items.iterator(), item -> values.stream().map(value -> value.apply(item)).toArray());
    // No row is blank and formulas are settled, which leaves nothing to warn of.
    file.write(fields, rows, warning -> {});
  }
}
