package dev.stairjoin.rules.table;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.adapter.enumerable.PhysType;
import org.apache.calcite.adapter.enumerable.PhysTypeImpl;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.BuiltInMethod;
import org.jspecify.annotations.Nullable;

/** The bridge between rows as arrays and the Enumerable convention. */
public final class ArrayRows {
  private ArrayRows() {}

  /** Rows, one at a time. */
  @FunctionalInterface
  public interface Cursor {
    /** Returns the next row, or null at the end. */
    @Nullable Object @Nullable [] next();
  }

  /** Returns an enumerable that opens a cursor for each enumeration. */
  public static Enumerable<@Nullable Object[]> enumerable(Supplier<Cursor> opener) {
    return new AbstractEnumerable<>() {
      @Override
      public Enumerator<@Nullable Object[]> enumerator() {
        return new CursorEnumerator(opener);
      }
    };
  }

  /** Ends a block by returning an enumerable of arrays. Calcite wants a single column bare. */
  public static EnumerableRel.Result result(
      EnumerableRelImplementor implementor, RelDataType type, BlockBuilder block, Expression rows) {
    PhysType physType = PhysTypeImpl.of(implementor.getTypeFactory(), type, JavaRowFormat.ARRAY);
    Expression result =
        type.getFieldCount() == 1 ? Expressions.call(BuiltInMethod.SLICE0.method, rows) : rows;
    block.add(Expressions.return_(null, result));
    return implementor.result(physType, block.toBlock());
  }

  public static AtomicBoolean cancelFlag(DataContext context) {
    AtomicBoolean flag = DataContext.Variable.CANCEL_FLAG.get(context);
    return flag == null ? new AtomicBoolean() : flag;
  }

  private static final class CursorEnumerator implements Enumerator<@Nullable Object[]> {
    private final Supplier<Cursor> opener;
    private Cursor cursor;
    private @Nullable Object[] current = {};

    CursorEnumerator(Supplier<Cursor> opener) {
      this.opener = opener;
      this.cursor = opener.get();
    }

    @Override
    public @Nullable Object[] current() {
      return current;
    }

    @Override
    public boolean moveNext() {
      @Nullable Object[] next = cursor.next();
      if (next == null) {
        close();
        return false;
      }
      current = next;
      return true;
    }

    @Override
    public void reset() {
      cursor = opener.get();
    }

    @Override
    public void close() {
      cursor = () -> null;
    }
  }
}
