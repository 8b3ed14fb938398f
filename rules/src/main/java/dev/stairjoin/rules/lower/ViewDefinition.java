package dev.stairjoin.rules.lower;

import dev.stairjoin.sql.validate.Uncertainty;
import java.util.List;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.rel.type.RelProtoDataType;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;

/**
 * A view. It is kept as text and expanded where it is used, so that confidence flows through it.
 */
public final class ViewDefinition extends AbstractTable
    implements TranslatableTable, Uncertainty.Known {
  private final String sql;
  private final RelProtoDataType rowType;
  private final Uncertainty uncertainty;

  ViewDefinition(String sql, RelDataType rowType, Uncertainty uncertainty) {
    this.sql = sql;
    this.rowType = RelDataTypeImpl.proto(rowType);
    this.uncertainty = uncertainty;
  }

  public String sql() {
    return sql;
  }

  @Override
  public Uncertainty uncertainty() {
    return uncertainty;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory types) {
    return rowType.apply(types);
  }

  @Override
  public Schema.TableType getJdbcTableType() {
    return Schema.TableType.VIEW;
  }

  @Override
  public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
    return context
        .expandView(table.getRowType(), sql, List.of(), table.getQualifiedName())
        .project();
  }
}
