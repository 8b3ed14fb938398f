package dev.stairjoin.rules.lower;

import dev.stairjoin.core.StairjoinException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Expands the views of one statement. */
final class ViewExpansion implements RelOptTable.ViewExpander {
  private final Frontend frontend;

  /** One tree per view, so that two uses of a view agree on which VALUES rows are the same. */
  private final Map<ViewDefinition, Frontend.Validated> validated = new HashMap<>();

  private final Map<List<String>, ViewDefinition> adopted = new HashMap<>();
  private final Set<ViewDefinition> open = new HashSet<>();

  ViewExpansion(Frontend frontend) {
    this.frontend = frontend;
  }

  RelNode expand(ViewDefinition view, RelOptTable table, boolean insideExtension) {
    String name = Util.last(table.getQualifiedName());
    if (!open.add(view)) {
      throw new StairjoinException("View " + name + " refers to itself");
    }
    Frontend.Validated query = validated.computeIfAbsent(view, unused -> validate(view, name));
    RelNode rel = frontend.convertView(query, this, insideExtension);
    open.remove(view);
    if (!RelOptUtil.areRowTypesEqual(rel.getRowType(), table.getRowType(), false)
        || query.uncertainty() != view.uncertainty()) {
      throw new StairjoinException(
          "The tables under view " + name + " have changed their columns. Create the view again");
    }
    List<String> names = table.getRowType().getFieldNames();
    if (insideExtension) {
      return Boundary.ofView(rel, view, name, names);
    }
    return rel.getRowType().getFieldNames().equals(names)
        ? rel
        : LogicalProject.create(
            rel,
            List.of(),
            rel.getCluster().getRexBuilder().identityProjects(rel.getRowType()),
            names,
            Set.of());
  }

  /** Expands one of Calcite's views as one of ours, so that confidence flows through it. */
  RelNode expand(ViewTable view, RelOptTable table, boolean insideExtension) {
    ViewDefinition definition = adopted.get(table.getQualifiedName());
    if (definition == null) {
      Frontend.Validated query = frontend.in(view.getSchemaPath()).validate(view.getViewSql());
      definition = new ViewDefinition(view.getViewSql(), table.getRowType(), query.uncertainty());
      adopted.put(table.getQualifiedName(), definition);
      validated.put(definition, query);
    }
    return expand(definition, table, insideExtension);
  }

  /** Expands a view of another kind. */
  @Override
  public RelRoot expandView(
      RelDataType rowType, String sql, List<String> schemaPath, @Nullable List<String> viewPath) {
    Frontend.Validated query = frontend.in(schemaPath).validate(sql);
    return RelRoot.of(frontend.convertView(query, this, false), SqlKind.SELECT);
  }

  private Frontend.Validated validate(ViewDefinition view, String name) {
    try {
      return frontend.validate(view.sql());
    } catch (CalciteContextException e) {
      throw new StairjoinException("View " + name + " is no longer valid. " + e.getMessage(), e);
    }
  }
}
