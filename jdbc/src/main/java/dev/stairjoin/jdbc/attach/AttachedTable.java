package dev.stairjoin.jdbc.attach;

import com.google.common.collect.ImmutableList;
import dev.stairjoin.storage.database.RemoteColumn;
import dev.stairjoin.storage.database.RemoteTable;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;

/** A table or view of an attached database. */
final class AttachedTable extends AbstractTable implements TranslatableTable {
  /** Where the database has no estimate, a plan that assumes a large table is the safer one. */
  private static final double ASSUMED_ROWS = 100_000;

  private final RemoteTable remote;

  AttachedTable(RemoteTable remote) {
    this.remote = remote;
  }

  RemoteTable remote() {
    return remote;
  }

  /**
   * Every column may hold NULL: a driver's word on that can be out of date, or wrong for a view.
   */
  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    RelDataTypeFactory.Builder row = types.builder();
    remote.columns().forEach(column -> row.add(column.name(), type(column, types)).nullable(true));
    return row.build();
  }

  private static RelDataType type(RemoteColumn column, RelDataTypeFactory types) {
    return switch (column.type()) {
      case BOOLEAN -> types.createSqlType(SqlTypeName.BOOLEAN);
      case INTEGER -> types.createSqlType(SqlTypeName.INTEGER);
      case BIGINT -> types.createSqlType(SqlTypeName.BIGINT);
      case REAL -> types.createSqlType(SqlTypeName.REAL);
      case DOUBLE, WIDE_DECIMAL -> types.createSqlType(SqlTypeName.DOUBLE);
      case DECIMAL -> types.createSqlType(SqlTypeName.DECIMAL, column.precision(), column.scale());
      case DATE -> types.createSqlType(SqlTypeName.DATE);
      case TIME -> types.createSqlType(SqlTypeName.TIME, SqlTypeName.MAX_DATETIME_PRECISION);
      case TIMESTAMP, INSTANT -> types.createSqlType(SqlTypeName.TIMESTAMP);
      case TEXT, OTHER -> types.createSqlType(SqlTypeName.VARCHAR);
    };
  }

  @Override
  public Statistic getStatistic() {
    return Statistics.of(remote.rowCount() > 0 ? (double) remote.rowCount() : ASSUMED_ROWS, null);
  }

  /** Lineage knows a table by its name, so both ways of naming it must lead to one. */
  @Override
  public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable named) {
    String schema = remote.name().schema();
    ImmutableList<String> path =
        schema == null
            ? ImmutableList.of(remote.database().name(), remote.name().name())
            : ImmutableList.of(remote.database().name(), schema, remote.name().name());
    return AttachedScan.of(
        context.getCluster(),
        RelOptTableImpl.create(named.getRelOptSchema(), named.getRowType(), this, path));
  }
}
