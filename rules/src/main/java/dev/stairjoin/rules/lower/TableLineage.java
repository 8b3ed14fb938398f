package dev.stairjoin.rules.lower;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.rules.UncertainTable;
import dev.stairjoin.sql.validate.ConfidenceColumn;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.TransientTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;

/** Where lineage starts: at an uncertain table, or at a derived one that declares a confidence. */
final class TableLineage {
  private TableLineage() {}

  /** Returns the column that a table declares, else the one that is named so, else -1. */
  static int confidenceColumn(TableScan scan) {
    UncertainTable declared = scan.getTable().unwrap(UncertainTable.class);
    if (declared == null) {
      return ConfidenceColumn.of(scan.getRowType());
    }
    RelDataTypeField field = scan.getRowType().getField(declared.confidenceColumn(), true, false);
    if (field == null || !SqlTypeUtil.isNumeric(field.getType())) {
      throw new StairjoinException(
          "Table %s declares the confidence column %s, but has no numeric column of that name"
              .formatted(
                  Util.last(scan.getTable().getQualifiedName()), declared.confidenceColumn()));
    }
    return field.getIndex();
  }

  static Traced ofScan(TableScan scan) {
    List<String> name = scan.getTable().getQualifiedName();
    if (scan.getTable().unwrap(TransientTable.class) != null) {
      throw Refusal.of("WITH RECURSIVE over an uncertain table");
    }
    Event.Source source = new Event.Source("table " + Util.last(name), name, Set.of(name));
    int column = confidenceColumn(scan);
    if (scan instanceof IdentifiedScan identified) {
      RelNode rows = identified.withConfidence(column);
      int width = scan.getRowType().getFieldCount();
      Event row = new Event(source, column, Util.range(width, rows.getRowType().getFieldCount()));
      return new Traced(rows, List.of(row), Traced.Sharing.OWN_EVENT);
    }
    return checked(
        scan,
        new Event(source, column, BaseRows.uniqueKey(scan)),
        scan.getRowType().getFieldNames().get(column));
  }

  static Traced ofDerived(Boundary table) {
    if (table.scored) {
      throw Refusal.of(
          table.label + ", which has CONFIDENCE BY",
          "That score is local to its query: select it there, and rank by it here with CONFIDENCE BY");
    }
    RelNode query = table.getInput();
    int column = table.confidenceColumn();
    if (column < 0) {
      return Lowering.trace(query);
    }
    if (query instanceof Union union && union.all) {
      return Lowering.trace(table.pushInto(union));
    }
    String name = table.names.get(column);
    if (!UncertainInputs.feed(query)) {
      BaseRows rows = BaseRows.of(table);
      return checked(
          Lowering.lower(rows.rel()),
          new Event(rows.source(table.label, column), column, rows.identity()),
          name);
    }
    Traced traced = Lowering.trace(query);
    if (!UncertainInputs.passThrough(query, column, name)) {
      throw Refusal.of(
          table.label + ", which redefines " + name + " over uncertain inputs",
          "Give the column another name, or rank by it with CONFIDENCE BY " + name);
    }
    return traced;
  }

  /** Appends the probability, behind a check of its range. */
  private static Traced checked(RelNode rows, Event event, String columnName) {
    Projection projection = Projection.ofAll(rows);
    RexNode probability =
        ConfidenceCheck.call(
            rows.getCluster().getRexBuilder(),
            projection.column(event.probability()),
            event.source().label(),
            columnName);
    Event checked = event.withProbability(projection.append(probability, "$conf"));
    return new Traced(projection.build(), List.of(checked), Traced.Sharing.OWN_EVENT);
  }
}
