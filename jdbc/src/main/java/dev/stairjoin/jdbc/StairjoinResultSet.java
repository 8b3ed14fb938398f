package dev.stairjoin.jdbc;

import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.jdbc.dialect.Values;
import dev.stairjoin.jdbc.session.Result;
import java.math.BigDecimal;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.TimeZone;
import org.apache.calcite.avatica.AvaticaResultSet;
import org.apache.calcite.avatica.AvaticaResultSetMetaData;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** The rows of a query. Numbers come straight from the row; Avatica converts the other types. */
final class StairjoinResultSet extends AvaticaResultSet {
  private static final String NO_MILLIS = ".000";

  private final RelDataType rowType;
  private final RowCursor rows;
  private final Execution execution;
  private int position;
  private boolean ended;

  private StairjoinResultSet(
      AvaticaStatement statement,
      Meta.Signature signature,
      RelDataType rowType,
      RowCursor rows,
      Execution execution)
      throws SQLException {
    super(
        statement,
        null,
        signature,
        new AvaticaResultSetMetaData(statement, null, signature),
        TimeZone.getDefault(),
        null);
    this.rowType = rowType;
    this.rows = rows;
    this.execution = execution;
  }

  static StairjoinResultSet open(AvaticaStatement statement, Result.Rows result, Execution run)
      throws SQLException {
    long limit = statement.getLargeMaxRows();
    Meta.Signature signature = Signatures.of(result.rowType(), List.of());
    RowCursor rows =
        new RowCursor(result.rows().enumerator(), limit == 0 ? Long.MAX_VALUE : limit, run);
    rows.start();
    StairjoinResultSet set =
        new StairjoinResultSet(statement, signature, result.rowType(), rows, run);
    set.execute2(rows, signature.columns);
    return set;
  }

  @Override
  public boolean next() throws SQLException {
    checkOpen();
    try {
      ended = !rows.next();
    } catch (RuntimeException | Error e) {
      ended = true;
      throw execution.fail(e);
    }
    position = ended ? 0 : position + 1;
    return !ended;
  }

  @Override
  public int getRow() {
    return position;
  }

  @Override
  public boolean isBeforeFirst() {
    return position == 0 && rows.hasPending();
  }

  @Override
  public boolean isFirst() {
    return position == 1;
  }

  @Override
  public boolean isAfterLast() {
    return ended;
  }

  @Override
  public long getLong(int column) throws SQLException {
    checkOpen();
    ColumnType unboxed = rows.unboxedType(column - 1);
    if (unboxed == ColumnType.LONG || unboxed == ColumnType.INT) {
      return rows.bits(column - 1);
    }
    Object value = value(column);
    if (value instanceof Long || value instanceof Integer) {
      return ((Number) value).longValue();
    }
    try {
      return value == null ? 0 : decimal(value, column).toBigInteger().longValueExact();
    } catch (ArithmeticException e) {
      throw cannotRead(column, "a long");
    }
  }

  @Override
  public int getInt(int column) throws SQLException {
    long value = getLong(column);
    if (value != (int) value) {
      throw cannotRead(column, "an int");
    }
    return (int) value;
  }

  @Override
  public double getDouble(int column) throws SQLException {
    checkOpen();
    if (rows.unboxedType(column - 1) == ColumnType.DOUBLE) {
      return Double.longBitsToDouble(rows.bits(column - 1));
    }
    Object value = value(column);
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    return value == null ? 0 : decimal(value, column).doubleValue();
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    Object value = value(column);
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    String text = value instanceof String same ? same : super.getString(column);
    return text != null
            && columnMetaDataList.get(column - 1).type.id == Types.TIMESTAMP
            && text.endsWith(NO_MILLIS)
        ? text.substring(0, text.length() - NO_MILLIS.length())
        : text;
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    Object internal = value(column);
    if (internal == null) {
      return null;
    }
    SqlTypeName typeName = rowType.getFieldList().get(column - 1).getType().getSqlTypeName();
    Object value;
    if (type == String.class) {
      value = getString(column);
    } else if (type == Integer.class) {
      value = getInt(column);
    } else if (type == Long.class) {
      value = getLong(column);
    } else if (type == Double.class) {
      value = getDouble(column);
    } else if (type == BigDecimal.class) {
      value = decimal(internal, column);
    } else {
      value = getObject(column);
      value = type.isInstance(value) ? value : Values.toPlain(internal, typeName);
    }
    if (!type.isInstance(value)) {
      throw cannotRead(column, type.getSimpleName());
    }
    return type.cast(value);
  }

  @Override
  public long getLong(String label) throws SQLException {
    return getLong(findColumn(label));
  }

  @Override
  public int getInt(String label) throws SQLException {
    return getInt(findColumn(label));
  }

  @Override
  public double getDouble(String label) throws SQLException {
    return getDouble(findColumn(label));
  }

  @Override
  public @Nullable String getString(String label) throws SQLException {
    return getString(findColumn(label));
  }

  @Override
  public @Nullable Object getObject(String label) throws SQLException {
    return getObject(findColumn(label));
  }

  @Override
  public <T> @Nullable T getObject(String label, Class<T> type) throws SQLException {
    return getObject(findColumn(label), type);
  }

  private @Nullable Object value(int column) throws SQLException {
    checkOpen();
    return rows.value(column - 1);
  }

  private BigDecimal decimal(Object value, int column) throws SQLException {
    try {
      return Values.decimal(value instanceof Boolean truth ? (truth ? 1 : 0) : value);
    } catch (NumberFormatException | ArithmeticException e) {
      throw cannotRead(column, "a number");
    }
  }

  private SQLException cannotRead(int column, String wanted) throws SQLException {
    return new SQLDataException(
        "Cannot read '" + getString(column) + "' in column " + column + " as " + wanted, "22000");
  }
}
