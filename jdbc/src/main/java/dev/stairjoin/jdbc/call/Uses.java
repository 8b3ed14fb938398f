package dev.stairjoin.jdbc.call;

import dev.stairjoin.jdbc.spi.Demand;
import dev.stairjoin.jdbc.spi.TableFunction;
import dev.stairjoin.rules.table.ColumnScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.DataContext;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/**
 * How a statement uses its calls: which of their rows matter, and which calls it joins.
 *
 * <p>The walk hands each operator a demand, and keeps to this: adding or removing rows that fail it
 * changes nothing in the result. That carries over to both sides of an outer join too, because the
 * NULLs that take a removed row's place fail the demand as well.
 */
final class Uses {
  private static final int MOST_JOINS = 16;
  private static final Set<JoinRelType> MATCHING =
      Set.of(
          JoinRelType.INNER,
          JoinRelType.SEMI,
          JoinRelType.LEFT,
          JoinRelType.RIGHT,
          JoinRelType.FULL);

  /** For each call, the demand of each scan of it. */
  private final Map<CallTable, List<RexNode>> demands = new HashMap<>();

  private final Set<List<CallTable>> joins = new LinkedHashSet<>();
  private int scans;

  /** Returns whether the query scans any call. */
  boolean survey(RelNode query) {
    int before = scans;
    visitAll(query);
    return scans > before;
  }

  Demand demand(CallTable call, DataContext context) {
    List<RexNode> own = demands.getOrDefault(call, List.of());
    return own.isEmpty()
        ? Demand.EVERYTHING
        : new Demand.Any(own.stream().map(demand -> Constants.bind(demand, context)).toList());
  }

  List<List<String>> joinsOf(TableFunction function) {
    return joins.stream()
        .map(
            join ->
                join.stream().filter(c -> c.function.equals(function)).map(c -> c.name).toList())
        .filter(join -> join.size() > 1)
        .toList();
  }

  private void visitAll(RelNode rel) {
    joins.addAll(visit(rel, anything(rel)));
  }

  /** Returns, for each branch of any unions, the calls that a row is derived from. */
  private List<List<CallTable>> visit(RelNode rel, RexNode demand) {
    RexBuilder rex = rel.getCluster().getRexBuilder();
    if (rel instanceof ColumnScan scan && scan.source() instanceof CallTable call) {
      scans++;
      demands
          .computeIfAbsent(call, unused -> new ArrayList<>())
          .add(Constants.of(rex, demand, scan.columns()::getInt));
      return List.of(List.of(call));
    }
    List<List<CallTable>> branches = subqueries(rel);
    if (rel instanceof Join join) {
      return cross(join(join, demand), branches);
    }
    if (rel instanceof Union) {
      List<List<CallTable>> all = new ArrayList<>();
      rel.getInputs().forEach(input -> all.addAll(visit(input, demand)));
      return all;
    }
    if (rel.getInputs().size() == 1) {
      return cross(visit(rel.getInput(0), below(rel, demand)), branches);
    }
    rel.getInputs().forEach(this::visitAll);
    return branches;
  }

  /** Returns the demand on the one input of an operator. */
  private static RexNode below(RelNode rel, RexNode demand) {
    RexBuilder rex = rel.getCluster().getRexBuilder();
    if (rel instanceof Filter filter) {
      return with(rex, demand, filter.getCondition());
    }
    if (rel instanceof Project project && !project.containsOver()) {
      return Constants.of(rex, demand, i -> Constants.column(project.getProjects().get(i)));
    }
    if (rel instanceof Aggregate groups && Aggregate.isSimple(groups)) {
      return Constants.of(
          rex, demand, i -> i < groups.getGroupCount() ? groups.getGroupSet().nth(i) : -1);
    }
    return rel instanceof Sort sort && sort.fetch == null && sort.offset == null
        ? demand
        : anything(rel);
  }

  private List<List<CallTable>> join(Join join, RexNode demand) {
    RexBuilder rex = join.getCluster().getRexBuilder();
    JoinRelType type = join.getJoinType();
    if (!MATCHING.contains(type)) {
      join.getInputs().forEach(this::visitAll);
      return List.of(List.of());
    }
    int width = join.getLeft().getRowType().getFieldCount();
    // A row of a side that is not preserved matters only if it has a partner.
    RexNode matched = with(rex, demand, join.getCondition());
    RexNode left = type.generatesNullsOnRight() ? demand : matched;
    RexNode right = type.generatesNullsOnLeft() ? demand : matched;
    return cross(
        visit(join.getLeft(), Constants.of(rex, left, i -> i < width ? i : -1)),
        visit(join.getRight(), Constants.of(rex, right, i -> i < width ? -1 : i - width)));
  }

  /** Adds a condition to a demand, and lets columns that it equates share their constants. */
  private static RexNode with(RexBuilder rex, RexNode demand, RexNode condition) {
    RexNode both =
        Constants.of(rex, RexUtil.composeConjunction(rex, List.of(demand, condition)), i -> i);
    List<RexNode> all = new ArrayList<>(List.of(both));
    for (RexNode conjunct : RelOptUtil.conjunctions(condition)) {
      if (conjunct instanceof RexCall equality && equality.isA(SqlKind.EQUALS)) {
        int a = Constants.column(equality.operands.get(0));
        int b = Constants.column(equality.operands.get(1));
        if (a >= 0 && b >= 0) {
          all.add(Constants.of(rex, both, i -> i == a ? b : i == b ? a : -1));
        }
      }
    }
    return RexUtil.composeConjunction(rex, all);
  }

  /** Visits an operator's subqueries. Those that a filter requires to match are joined with it. */
  private List<List<CallTable>> subqueries(RelNode rel) {
    List<RexNode> required =
        rel instanceof Filter filter ? RelOptUtil.conjunctions(filter.getCondition()) : List.of();
    List<RexSubQuery> found = new ArrayList<>();
    rel.accept(
        new RexShuttle() {
          @Override
          public RexNode visitSubQuery(RexSubQuery query) {
            found.add(query);
            return super.visitSubQuery(query);
          }
        });
    List<List<CallTable>> branches = List.of(List.of());
    for (RexSubQuery query : found) {
      if (required.contains(query)) {
        branches = cross(branches, visit(query.rel, anything(rel)));
      } else {
        visitAll(query.rel);
      }
    }
    return branches;
  }

  private static List<List<CallTable>> cross(List<List<CallTable>> a, List<List<CallTable>> b) {
    return a.stream()
        .flatMap(x -> b.stream().map(y -> Stream.concat(x.stream(), y.stream()).toList()))
        .limit(MOST_JOINS)
        .toList();
  }

  private static RexNode anything(RelNode rel) {
    return rel.getCluster().getRexBuilder().makeLiteral(true);
  }
}
