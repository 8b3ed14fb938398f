package dev.stairjoin.sql.validate;

import dev.stairjoin.sql.ConfidenceClauses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.jspecify.annotations.Nullable;

/** The parameters of a statement and their roles, noted before validation moves them about. */
public final class StatementParameters {
  private final Map<Integer, SqlDynamicParam> byIndex = new TreeMap<>();
  private final Map<Integer, ParameterRole> roles = new HashMap<>();

  StatementParameters() {}

  /** Returns the parameters in order of index. */
  public List<SqlDynamicParam> all() {
    return List.copyOf(byIndex.values());
  }

  public ParameterRole roleOf(SqlDynamicParam parameter) {
    return roles.getOrDefault(parameter.getIndex(), ParameterRole.VALUE);
  }

  void collect(@Nullable SqlNode node) {
    if (node instanceof SqlDynamicParam parameter) {
      byIndex.put(parameter.getIndex(), parameter);
    } else if (node instanceof SqlNodeList list) {
      list.forEach(this::collect);
    } else if (node instanceof SqlCall call) {
      if (call instanceof SqlOrderBy query) {
        assign(query.offset, ParameterRole.COUNT);
        assign(query.fetch, ParameterRole.COUNT);
      } else if (ConfidenceClauses.isMarker(call)) {
        assign(
            call.operand(1),
            call.operand(0) == null ? ParameterRole.PROBABILITY : ParameterRole.SCORE);
        assign(call.operand(2), ParameterRole.COUNT);
      }
      call.getOperandList().forEach(this::collect);
    }
  }

  private void assign(@Nullable SqlNode node, ParameterRole role) {
    if (node instanceof SqlDynamicParam parameter) {
      roles.put(parameter.getIndex(), role);
    }
  }
}
