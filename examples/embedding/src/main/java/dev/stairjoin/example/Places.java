package dev.stairjoin.example;

import dev.stairjoin.core.input.ColumnOrder;
import dev.stairjoin.core.input.RowCursor;
import dev.stairjoin.core.input.SortedAccess;
import dev.stairjoin.rules.SortedTable;
import dev.stairjoin.rules.UncertainTable;
import java.util.Comparator;
import java.util.Iterator;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** The engine's own table: places, in an index on the probability that a guest likes each. */
public final class Places extends AbstractTable
    implements ScannableTable, UncertainTable, SortedTable {
  private static final int LIKED = 2;

  private final NavigableSet<Place> index =
      new TreeSet<>(Comparator.comparingDouble(Place::liked).thenComparing(Place::name));
  private int rowsRead;

  private record Place(String name, int town, double liked) {}

  void add(String name, int town, double liked) {
    index.add(new Place(name, town, liked));
  }

  int rowsRead() {
    return rowsRead;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    return types
        .builder()
        .add("name", SqlTypeName.VARCHAR)
        .add("town", SqlTypeName.INTEGER)
        .add("liked", SqlTypeName.DOUBLE)
        .build();
  }

  @Override
  public Enumerable<@Nullable Object[]> scan(DataContext context) {
    return Linq4j.asEnumerable(index).select(this::read);
  }

  @Override
  public String confidenceColumn() {
    return "liked";
  }

  @Override
  public SortedAccess sortedAccess(DataContext context) {
    return new SortedAccess() {
      @Override
      public long rowCount() {
        return index.size();
      }

      @Override
      public @Nullable Extremes extremes(int column) {
        return column == LIKED ? new Extremes(0.0, 1.0, false) : null;
      }

      @Override
      public RowCursor rows() {
        return cursor(index.iterator());
      }

      @Override
      public RowCursor rows(ColumnOrder order, @Nullable Object floor) {
        return cursor(order.descending() ? index.descendingIterator() : index.iterator());
      }
    };
  }

  private RowCursor cursor(Iterator<Place> places) {
    return () -> places.hasNext() ? read(places.next()) : null;
  }

  private @Nullable Object[] read(Place place) {
    rowsRead++;
    return new Object[] {place.name, place.town, place.liked};
  }
}
