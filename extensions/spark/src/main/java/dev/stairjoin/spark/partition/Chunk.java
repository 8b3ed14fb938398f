package dev.stairjoin.spark.partition;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnBuilder;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.RankedTable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.ShortType;

/**
 * Rows of one input. The core sees a table of their numbers, their terms and the hashes of their
 * keys, and so ranks and matches them without touching a row.
 */
record Chunk(PackedRows rows, RankedTable table) {
  static final int NUMBER = 0;
  static final int TERM = 1;
  static final int FIRST_KEY = 2;

  /** The type that holds a term exactly, so that rows are ranked in their true order. */
  static ColumnType typeOf(DataType term) {
    if (term instanceof DecimalType) {
      return ColumnType.OBJECT;
    }
    return term instanceof IntegralType ? ColumnType.LONG : ColumnType.DOUBLE;
  }

  /** Turns a stored term back into Spark's value. */
  static UnaryOperator<Object> restorer(DataType term) {
    if (term instanceof DecimalType type) {
      return value -> Decimal.apply((BigDecimal) value, type.precision(), type.scale());
    } else if (term instanceof FloatType) {
      return value -> ((Number) value).floatValue();
    } else if (term instanceof IntegerType) {
      return value -> ((Number) value).intValue();
    } else if (term instanceof ShortType) {
      return value -> ((Number) value).shortValue();
    } else if (term instanceof ByteType) {
      return value -> ((Number) value).byteValue();
    }
    return value -> value;
  }

  /** Takes rows as they arrive, while they are still in the processor's cache. */
  static final class Builder {
    private final PackedRows rows = new PackedRows();
    private final UnsafeProjection termAndKeys;
    private final DataType termType;
    private final ColumnBuilder[] columns;

    Builder(UnsafeProjection termAndKeys, DataType termType, int keys) {
      this.termAndKeys = termAndKeys;
      this.termType = termType;
      columns = new ColumnBuilder[1 + keys];
      for (int i = 0; i < columns.length; i++) {
        columns[i] = new ColumnBuilder(i == 0 ? typeOf(termType) : ColumnType.LONG);
      }
    }

    void add(UnsafeRow row) {
      rows.add(row);
      UnsafeRow values = termAndKeys.apply(row);
      Object term = values.isNullAt(0) ? null : values.get(0, termType);
      columns[0].add(term instanceof Decimal decimal ? decimal.toJavaBigDecimal() : term);
      for (int i = 1; i < columns.length; i++) {
        if (values.isNullAt(i)) {
          columns[i].addNull();
        } else {
          columns[i].addLong(values.getLong(i));
        }
      }
    }

    Chunk build() {
      List<Column> all = new ArrayList<>(List.of(Column.rowNumbers(rows.size())));
      for (ColumnBuilder column : columns) {
        all.add(column.build());
      }
      return new Chunk(rows, new RankedTable(new Table(all, rows.size())));
    }
  }
}
