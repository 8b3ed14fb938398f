package dev.stairjoin.rules.lower;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.rules.UncertainTable;
import dev.stairjoin.rules.lineage.Origin;
import dev.stairjoin.sql.validate.ConfidenceColumn;
import java.util.Collections;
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
    int column = confidenceColumn(scan);
    if (scan instanceof IdentifiedScan identified) {
      RelNode rows = identified.withConfidence(column);
      List<Integer> identity =
          Util.range(scan.getRowType().getFieldCount(), rows.getRowType().getFieldCount());
      List<Boolean> numbered = Collections.nCopies(identity.size(), BaseRows.isNumbered(rows));
      return new Traced(rows, List.of(Event.ofRow(source(name, numbered), column, identity)), true);
    }
    List<Integer> key = BaseRows.uniqueKey(scan);
    return checked(
        scan,
        Event.ofRow(source(name, Collections.nCopies(key.size(), false)), column, key),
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
          Event.ofRow(rows.source(table.label, column), column, rows.identity()),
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

  private static Event.Source source(List<String> table, List<Boolean> numbered) {
    String name = Util.last(table);
    return new Event.Source("table " + name, new Origin(table, name, numbered), Set.of(table));
  }

  /** Appends the probability, behind a check of its range. */
  private static Traced checked(RelNode rows, Event event, String columnName) {
    Projection projection = Projection.ofAll(rows);
    RexNode probability =
        ConfidenceCheck.call(
            rows.getCluster().getRexBuilder(),
            projection.column(event.probabilities().get(0)),
            event.source().label(),
            columnName);
    Event checked =
        Event.ofRow(event.source(), projection.append(probability, "$conf"), event.identity());
    return new Traced(projection.build(), List.of(checked), true);
  }
}
