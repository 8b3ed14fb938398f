package dev.stairjoin.rules.table;

import dev.stairjoin.core.input.RowCursor;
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

  /**
   * Returns an enumerable that opens a cursor for each enumeration, and closes it at the end, on a
   * failure, or when the enumerator is closed.
   */
  public static Enumerable<@Nullable Object[]> enumerable(Supplier<RowCursor> opener) {
    return new AbstractEnumerable<>() {
      @Override
      public Enumerator<@Nullable Object[]> enumerator() {
        return new CursorEnumerator(opener);
      }
    };
  }

  /**
   * Ends a block by returning an enumerable of arrays. Calcite wants a single column bare, and a
   * union needs the format that it asks for.
   */
  public static EnumerableRel.Result result(
      EnumerableRelImplementor implementor,
      EnumerableRel.Prefer prefer,
      RelDataType type,
      BlockBuilder block,
      Expression rows) {
    PhysType physType = PhysTypeImpl.of(implementor.getTypeFactory(), type, JavaRowFormat.ARRAY);
    Expression result =
        type.getFieldCount() == 1 ? Expressions.call(BuiltInMethod.SLICE0.method, rows) : rows;
    PhysType wanted = PhysTypeImpl.of(implementor.getTypeFactory(), type, prefer.preferArray());
    block.add(Expressions.return_(null, physType.convertTo(result, wanted.getFormat())));
    return implementor.result(wanted, block.toBlock());
  }

  public static AtomicBoolean cancelFlag(DataContext context) {
    AtomicBoolean flag = DataContext.Variable.CANCEL_FLAG.get(context);
    return flag == null ? new AtomicBoolean() : flag;
  }

  private static final class CursorEnumerator implements Enumerator<@Nullable Object[]> {
    private final Supplier<RowCursor> opener;
    private RowCursor cursor;
    private @Nullable Object[] current = {};

    CursorEnumerator(Supplier<RowCursor> opener) {
      this.opener = opener;
      this.cursor = opener.get();
    }

    @Override
    public @Nullable Object[] current() {
      return current;
    }

    @Override
    public boolean moveNext() {
      @Nullable Object[] next = null;
      try {
        next = cursor.next();
      } finally {
        if (next == null) {
          close();
        }
      }
      if (next == null) {
        return false;
      }
      current = next;
      return true;
    }

    @Override
    public void reset() {
      close();
      cursor = opener.get();
    }

    @Override
    public void close() {
      cursor.close();
      cursor = () -> null;
    }
  }
}
