package dev.stairjoin.core.input;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnStats;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.PackingBuilder;
import dev.stairjoin.core.column.Ranking;
import dev.stairjoin.core.column.SpillingBuilder;
import dev.stairjoin.core.column.StoredOrder;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.disk.Scratches;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** An immutable table, with the sorted copies that recent queries have asked of it. */
public final class RankedTable implements Source {
  private static final int COPIES_KEPT = 6;
  private static final int CHUNK = 1 << 16;
  private static final int BATCH = 1 << 10;
  private static final int MAPPED_HEAP = 1 << 20;

  private final Table table;
  private final Cache<Object, Column> terms = newCache();
  private final Cache<Order, Prefixes> copies = newCache();

  private final Cache<Object, RankedTable> subsets = newCache();

  private record Order(Column term, boolean descending, boolean nullsFirst) {}

  public RankedTable(Table table) {
    this.table = table;
  }

  @Override
  public long rowCount() {
    return table.size();
  }

  @Override
  public ColumnStats range(Expression term) {
    return values(term).stats();
  }

  @Override
  public Table table() {
    return table;
  }

  /** Returns the values, for all rows, of an expression that reads this table alone. */
  public Column values(Expression term) {
    return term.column() >= 0
        ? table.column(term.column())
        : cached(terms, term.identity(), () -> compute(term));
  }

  @Override
  public RankedInput sortedBy(Expression by, boolean descending, boolean nullsFirst, BitSet hot) {
    Column term = values(by);
    Order order = new Order(term, descending, nullsFirst && term.hasNulls());
    StoredOrder stored = term.storedOrder();
    if (stored != null && descending && !order.nullsFirst) {
      return RankedInput.asStored(stored.of(table));
    }
    Prefixes copy =
        cached(
            copies,
            order,
            () ->
                table.isMapped()
                    ? new DiskCopy(table, term, descending, nullsFirst)
                    : new SortedCopy(table, new Ranking(term, descending, nullsFirst)));
    return new RankedInput() {
      @Override
      public int size() {
        return table.size();
      }

      @Override
      public Table prefix(int rows) {
        return copy.prefix(Math.min(rows, table.size()), hot, by::poll);
      }
    };
  }

  @Override
  public RankedTable where(Expression filter) {
    Evaluator evaluator = bind(filter);
    SpillingBuilder passing = newColumn(ColumnType.INT);
    for (int from = 0; from < table.size(); from += CHUNK) {
      filter.poll();
      int[] chunk = IntStream.range(from, from + Math.min(CHUNK, table.size() - from)).toArray();
      Conditions.strike(
          evaluator, new int[filter.input() + 1], filter.input(), chunk, 0, chunk.length);
      Arrays.stream(chunk).filter(row -> row >= 0).forEach(passing::addLong);
    }
    Column rows = passing.build();
    return new RankedTable(
        new Table(table.columns().stream().map(c -> c.select(rows)).toList(), rows.size()));
  }

  /** A further column lives where the table does. */
  private SpillingBuilder newColumn(ColumnType type) {
    return new SpillingBuilder(
        type, table.isMapped() ? MAPPED_HEAP : Long.MAX_VALUE, new Scratches());
  }

  @Override
  public RankedTable keeping(Expression filter) {
    return cached(subsets, filter.identity(), () -> where(filter));
  }

  private Column compute(Expression term) {
    Evaluator evaluator = bind(term);
    if (term.type() == ColumnType.OBJECT) {
      return computeObjects(term, evaluator);
    }
    SpillingBuilder values = newColumn(term.type());
    Batch batch = new Batch(term.input() + 1, 0);
    int[] tuple = new int[batch.width()];
    long[] bits = new long[Math.min(table.size(), BATCH)];
    boolean integral = term.type() == ColumnType.INT || term.type() == ColumnType.LONG;
    for (int from = 0; from < table.size(); from += BATCH) {
      term.poll();
      batch.resize(Math.min(BATCH, table.size() - from));
      for (int i = 0; i < batch.size(); i++) {
        batch.cells()[i * tuple.length + term.input()] = from + i;
      }
      boolean unboxed =
          (integral || term.type() == ColumnType.DOUBLE) && evaluator.bits(batch, bits);
      for (int i = 0; i < batch.size(); i++) {
        if (!unboxed) {
          values.add(evaluator.value(batch.get(i, tuple)));
        } else if (integral) {
          values.addLong(bits[i]);
        } else {
          values.addDouble(Double.longBitsToDouble(bits[i]));
        }
      }
    }
    return values.build();
  }

  private Column computeObjects(Expression term, Evaluator evaluator) {
    PackingBuilder values = new PackingBuilder(this::newColumn);
    int[] tuple = new int[term.input() + 1];
    for (int row = 0; row < table.size(); row++) {
      if (row % BATCH == 0) {
        term.poll();
      }
      tuple[term.input()] = row;
      values.add(evaluator.value(tuple));
    }
    return values.build();
  }

  private Evaluator bind(Expression expression) {
    Table[] tables = new Table[expression.input() + 1];
    Arrays.fill(tables, table);
    return expression.bind(tables);
  }

  /** Unlike the cache's own loading, this lets an expression's error through unwrapped. */
  private static <K, V> V cached(Cache<K, V> cache, K key, Supplier<V> maker) {
    return cache.asMap().computeIfAbsent(key, unused -> maker.get());
  }

  private static <K, V> Cache<K, V> newCache() {
    return CacheBuilder.newBuilder()
        .concurrencyLevel(1)
        .maximumSize(COPIES_KEPT)
        .softValues()
        .build();
  }
}
