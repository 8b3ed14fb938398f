package dev.stairjoin.rules.lower;

import com.google.common.collect.ImmutableList;
import dev.stairjoin.rules.lineage.Origin;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * A certain relation, traced to the stored rows that it is made of. Two derived tables that declare
 * the same expression over the same stored rows have the same events.
 *
 * @param rel the relation, with the columns of the identity after its own
 * @param bases the tables that it reads, in a canonical order
 * @param columns each of its own columns as an expression of those tables, to be compared as text
 */
record BaseRows(RelNode rel, List<Base> bases, List<RexNode> columns) {
  private static final Pattern PARAMETER = Pattern.compile("\\?\\d+");

  /**
   * A table, and the columns that identify its row; none if that is not known.
   *
   * @param name the name of a stored table
   * @param numbered whether the identity is a row number, as opposed to a key
   */
  record Base(Object key, @Nullable String name, List<Integer> identity, boolean numbered) {
    Base moved(IntUnaryOperator move) {
      return new Base(key, name, identity.stream().map(move::applyAsInt).toList(), numbered);
    }
  }

  static BaseRows of(Boundary table) {
    // In a lateral table, the same stored row gives a new row for each row outside.
    return RelOptUtil.getVariablesUsed(table).isEmpty()
        ? of(table, table.origin)
        : opaque(table, table.origin);
  }

  /** Returns the columns of a key that the table declares, or none. */
  static List<Integer> uniqueKey(TableScan scan) {
    List<RelDataTypeField> fields = scan.getRowType().getFieldList();
    return Objects.requireNonNullElse(scan.getTable().getKeys(), List.<ImmutableBitSet>of())
        .stream()
        .map(ImmutableBitSet::asList)
        .filter(key -> key.stream().noneMatch(column -> fields.get(column).getType().isNullable()))
        .findFirst()
        .orElse(List.of());
  }

  /** Returns whether the identity that an {@link IdentifiedScan} appended is a row number. */
  static boolean isNumbered(RelNode identified) {
    return Util.last(identified.getRowType().getFieldList()).getType().getSqlTypeName()
        == SqlTypeName.INTEGER;
  }

  /** Returns the columns that identify a row, or none. */
  List<Integer> identity() {
    return bases.stream().anyMatch(base -> base.identity.isEmpty())
        ? List.of()
        : bases.stream().flatMap(base -> base.identity.stream()).toList();
  }

  /** Returns the events that one column declares. */
  Event.Source source(String label, int column) {
    List<Object> tables = bases.stream().map(Base::key).toList();
    String expression = columns.get(column).toString();
    // Two parameters may or may not be equal, so their events are neither the same nor independent.
    Object root = List.of(tables, PARAMETER.matcher(expression).replaceAll("?"));
    List<Boolean> numbered =
        identity().isEmpty()
            ? List.of()
            : bases.stream().flatMap(b -> b.identity.stream().map(unused -> b.numbered)).toList();
    String stored = bases.size() == 1 ? bases.get(0).name : null;
    String name = stored != null ? stored : label.replaceFirst("^(table|view|a) ", "");
    return new Event.Source(
        label, new Origin(List.of(tables, expression), name, numbered), Set.of(root));
  }

  private static BaseRows of(RelNode rel, Object origin) {
    int width = rel.getRowType().getFieldCount();
    if (rel instanceof Boundary table) {
      return of(table.getInput(), table.origin);
    }
    if (rel instanceof TableScan scan) {
      List<String> name = scan.getTable().getQualifiedName();
      Optional<RelNode> numbered =
          scan instanceof IdentifiedScan identified
              ? identified.withRowNumbers()
              : Optional.empty();
      return leaf(
          numbered.orElse(scan),
          width,
          new Base(
              name,
              Util.last(name),
              numbered.isPresent() ? List.of(width) : uniqueKey(scan),
              numbered.filter(BaseRows::isNumbered).isPresent()));
    }
    if (rel instanceof Values values) {
      return leaf(numbered(values), width, new Base(origin, null, List.of(width), true));
    }
    if (rel instanceof Filter || rel instanceof Sort) {
      BaseRows input = of(rel.getInput(0), origin);
      return new BaseRows(
          rel.copy(rel.getTraitSet(), List.of(input.rel)), input.bases, input.columns);
    }
    if (rel instanceof Project project) {
      return ofProject(project, of(project.getInput(), origin));
    }
    if (rel instanceof LogicalJoin join
        && join.getJoinType() == JoinRelType.INNER
        && join.getVariablesSet().isEmpty()) {
      return ofJoin(join, of(join.getLeft(), origin), of(join.getRight(), origin));
    }
    return opaque(rel, origin);
  }

  private static BaseRows ofProject(Project project, BaseRows input) {
    Projection projection = Projection.like(project, input.rel, new RexShuttle());
    List<Base> bases = input.bases.stream().map(base -> base.moved(projection::keep)).toList();
    RexShuttle inline =
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef ref) {
            return input.columns.get(ref.getIndex());
          }
        };
    return new BaseRows(projection.build(), bases, inline.apply(project.getProjects()));
  }

  private static BaseRows ofJoin(Join join, BaseRows left, BaseRows right) {
    WidenedJoin widened = new WidenedJoin(join, left.rel, right.rel);
    Projection projection = widened.ownColumns();
    List<Base> bases =
        Stream.concat(
                left.bases.stream().map(base -> base.moved(projection::keep)),
                right.bases.stream()
                    .map(base -> base.moved(column -> projection.keep(widened.fromRight(column)))))
            .sorted(Comparator.comparing(base -> base.key.toString()))
            .toList();
    return new BaseRows(
        projection.build(),
        bases,
        Stream.concat(left.columns.stream(), right.columns.stream()).toList());
  }

  /** Rows that cannot be traced: they are known only by the tables below them. */
  private static BaseRows opaque(RelNode rel, Object origin) {
    return leaf(
        rel,
        rel.getRowType().getFieldCount(),
        new Base(tablesBelow(rel, origin), null, List.of(), false));
  }

  private static Set<Object> tablesBelow(RelNode rel, Object origin) {
    if (rel.getInputs().isEmpty()) {
      return Set.of(rel instanceof TableScan scan ? scan.getTable().getQualifiedName() : origin);
    }
    Object inner = rel instanceof Boundary table ? table.origin : origin;
    return rel.getInputs().stream()
        .flatMap(input -> tablesBelow(input, inner).stream())
        .collect(Collectors.toSet());
  }

  private static BaseRows leaf(RelNode rel, int width, Base base) {
    List<RexNode> columns = new ArrayList<>();
    for (RelDataTypeField field : rel.getRowType().getFieldList().subList(0, width)) {
      columns.add(new StoredColumn(base.key + "." + field.getName(), field));
    }
    return new BaseRows(rel, List.of(base), columns);
  }

  private static RelNode numbered(Values values) {
    RexBuilder rex = values.getCluster().getRexBuilder();
    RelDataType rowType =
        rex.getTypeFactory()
            .builder()
            .addAll(values.getRowType().getFieldList())
            .add("$row", SqlTypeName.INTEGER)
            .uniquify()
            .build();
    ImmutableList.Builder<ImmutableList<RexLiteral>> tuples = ImmutableList.builder();
    for (int row = 0; row < values.getTuples().size(); row++) {
      tuples.add(
          ImmutableList.<RexLiteral>builder()
              .addAll(values.getTuples().get(row))
              .add(rex.makeExactLiteral(BigDecimal.valueOf(row)))
              .build());
    }
    return LogicalValues.create(values.getCluster(), rowType, tuples.build());
  }

  /** A column that prints as its table and name, wherever it stands in the row. */
  private static final class StoredColumn extends RexInputRef {
    StoredColumn(String text, RelDataTypeField field) {
      super(field.getIndex(), field.getType());
      this.digest = text;
    }
  }
}
