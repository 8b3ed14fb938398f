package dev.stairjoin.jdbc.session;

import com.google.common.collect.Lists;
import dev.stairjoin.jdbc.dialect.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;

/**
 * The VALUES of an INSERT. Literals and parameters need no plan. Other expressions are planned as
 * the columns of one-row queries, so the type of one row's value never changes another's.
 */
final class ValueRows {
  /** Keeps a generated method far below the JVM's limit of 64 KB. */
  private static final int EXPRESSIONS_PER_QUERY = 64;

  private record Cell(int row, int column, SqlNode value) {}

  /** A query, the cells that it fills, and the statement's parameters that it takes. */
  private record Batch(Query query, List<Cell> cells, List<Integer> parameters) {}

  private final List<@Nullable Object[]> constants = new ArrayList<>();
  private final List<Cell> parameterCells = new ArrayList<>();
  private final List<Batch> batches = new ArrayList<>();
  private final Map<Integer, RelDataType> parameterTypes = new TreeMap<>();

  ValueRows(
      Session session, SqlCall values, List<RelDataTypeField> columns, AtomicBoolean cancelFlag) {
    List<Cell> expressions = new ArrayList<>();
    for (SqlNode row : values.getOperandList()) {
      @Nullable Object[] known = new Object[columns.size()];
      for (int i = 0; i < known.length; i++) {
        SqlNode value = ((SqlCall) row).operand(i);
        Cell cell = new Cell(constants.size(), i, value);
        known[i] = value instanceof SqlLiteral literal ? Literals.plainValue(literal) : null;
        if (value instanceof SqlDynamicParam parameter) {
          parameterCells.add(cell);
          parameterTypes.put(parameter.getIndex(), columns.get(i).getType());
        } else if (known[i] == null && !isNull(value)) {
          expressions.add(cell);
        }
      }
      constants.add(known);
    }
    for (List<Cell> cells : Lists.partition(expressions, EXPRESSIONS_PER_QUERY)) {
      batches.add(plan(cells, new Compiler(session, cancelFlag)));
    }
  }

  List<RelDataType> parameterTypes() {
    return List.copyOf(parameterTypes.values());
  }

  boolean isCurrent() {
    for (Batch batch : batches) {
      if (!batch.query().isCurrent()) {
        return false;
      }
    }
    return true;
  }

  /** Returns the rows as plain values. */
  Enumerable<@Nullable Object[]> evaluate(List<@Nullable Object> parameters, AtomicBoolean flag) {
    List<@Nullable Object[]> rows = new ArrayList<>(constants.size());
    for (@Nullable Object[] known : constants) {
      rows.add(known.clone());
    }
    for (Cell cell : parameterCells) {
      rows.get(cell.row())[cell.column()] =
          parameters.get(((SqlDynamicParam) cell.value()).getIndex());
    }
    for (Batch batch : batches) {
      List<@Nullable Object> own = new ArrayList<>();
      batch.parameters().forEach(index -> own.add(parameters.get(index)));
      @Nullable Object[] computed = batch.query().runPlain(own, flag).single();
      for (int i = 0; i < computed.length; i++) {
        Cell cell = batch.cells().get(i);
        rows.get(cell.row())[cell.column()] = computed[i];
      }
    }
    return Linq4j.asEnumerable(rows);
  }

  /** Columns have no default other than NULL. */
  private static boolean isNull(SqlNode value) {
    return SqlUtil.isNullLiteral(value, false) || value.getKind() == SqlKind.DEFAULT;
  }

  private Batch plan(List<Cell> cells, Compiler compiler) {
    List<Integer> parameters = new ArrayList<>();
    SqlShuttle renumber =
        new SqlShuttle() {
          @Override
          public SqlNode visit(SqlDynamicParam parameter) {
            parameters.add(parameter.getIndex());
            return new SqlDynamicParam(parameters.size() - 1, parameter.getParserPosition());
          }
        };
    SqlNodeList items = new SqlNodeList(SqlParserPos.ZERO);
    cells.forEach(cell -> items.add(cell.value().accept(renumber)));
    Query query =
        compiler.query(
            new SqlSelect(
                SqlParserPos.ZERO,
                null,
                items,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null));
    for (int i = 0; i < parameters.size(); i++) {
      parameterTypes.put(parameters.get(i), query.parameterTypes().get(i));
    }
    return new Batch(query, cells, parameters);
  }
}
