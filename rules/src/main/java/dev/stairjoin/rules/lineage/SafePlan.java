package dev.stairjoin.rules.lineage;

import dev.stairjoin.rules.lineage.Atoms.Atom;
import dev.stairjoin.rules.logical.ConfidenceJoin;
import dev.stairjoin.rules.logical.WholeJoin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a merge over a hierarchical join by a plan that builds no lineage. It only ever joins
 * independent rows, which multiplies, or merges them, which gives 1 - product(1 - p).
 *
 * <pre>
 * Merge(a)                          Merge(independent, a)
 *   Join(r.k = s.k)        =>         Join(k, r.p * s.p)
 *     Scan(r), Scan(s)                  Merge(independent, a, k) of r, Merge(independent, k) of s
 * </pre>
 */
final class SafePlan {
  private final RexBuilder rex;

  private SafePlan(RexBuilder rex) {
    this.rex = rex;
  }

  /** Returns the columns of a merge on {@code input}, without lineage; null if that is not safe. */
  static @Nullable RelNode of(ConfidenceMerge merge, RelNode input) {
    Merging merging = merge.merging;
    if (merging.kind() != Merging.Kind.GROUPS) {
      return null;
    }
    SafePlan planner = new SafePlan(merge.getCluster().getRexBuilder());
    ConfidenceJoin flat = WholeJoin.flatten(input);
    Atoms atoms = flat == null ? null : Atoms.of(flat, merging);
    return atoms == null ? planner.ofDisjoint(merge, input) : planner.ofJoin(merge, atoms);
  }

  /** Each row has one event of its own, and the other factors of a union are 1. */
  private @Nullable RelNode ofDisjoint(ConfidenceMerge merge, RelNode input) {
    Merging merging = merge.merging;
    if (!merging.disjoint() || !merging.factors().stream().allMatch(Factor.Row.class::isInstance)) {
      return null;
    }
    List<RexNode> items = columns(input, Util.range(merging.keys()));
    items.add(
        merging.factors().stream()
            .<RexNode>map(factor -> rex.makeInputRef(input, ((Factor.Row) factor).probability()))
            .reduce((a, b) -> rex.makeCall(SqlStdOperatorTable.MULTIPLY, a, b))
            .orElseThrow());
    RelNode merged =
        ConfidenceMerge.create(project(input, items), Merging.independent(merging.keys()));
    return like(merge, merged, columns(merged, Util.range(merging.keys())));
  }

  private @Nullable RelNode ofJoin(ConfidenceMerge merge, Atoms atoms) {
    Set<Integer> head = new TreeSet<>();
    for (int key = 0; key < merge.merging.keys(); key++) {
      Integer variable = atoms.variableOf(key);
      if (variable != null) {
        head.add(variable);
      }
    }
    Atom plan = plan(atoms.atoms(), head);
    if (plan == null) {
      return null;
    }
    List<RexNode> keys = new ArrayList<>();
    for (int key = 0; key < merge.merging.keys(); key++) {
      Integer variable = atoms.variableOf(key);
      keys.add(variable == null ? atoms.output(key) : column(plan, variable));
    }
    return like(merge, plan.rel(), keys);
  }

  /** Returns a row for each value of the atoms' variables that are in {@code head}. */
  private @Nullable Atom plan(List<Atom> atoms, Set<Integer> head) {
    if (atoms.size() == 1) {
      return merge(atoms.get(0), head);
    }
    List<Atom> part = connected(atoms, head);
    if (part.size() < atoms.size()) {
      List<Atom> rest = new ArrayList<>(atoms);
      rest.removeAll(part);
      Atom left = plan(part, head);
      Atom right = plan(rest, head);
      return left == null || right == null ? null : join(left, right);
    }
    // Derivations that differ in a variable of every atom share no row.
    Set<Integer> wider = new TreeSet<>(atoms.get(0).variables());
    atoms.forEach(atom -> wider.retainAll(atom.variables()));
    if (head.containsAll(wider)) {
      return null;
    }
    wider.addAll(head);
    Atom finer = plan(atoms, wider);
    return finer == null ? null : merge(finer, head);
  }

  /** Returns the atoms that variables outside {@code head} connect with the first. */
  private static List<Atom> connected(List<Atom> atoms, Set<Integer> head) {
    List<Atom> part = new ArrayList<>(atoms.subList(0, 1));
    for (int i = 0; i < part.size(); i++) {
      Set<Integer> links = new TreeSet<>(part.get(i).variables());
      links.removeAll(head);
      for (Atom atom : atoms) {
        if (!part.contains(atom) && !Collections.disjoint(links, atom.variables())) {
          part.add(atom);
        }
      }
    }
    return part;
  }

  private Atom merge(Atom atom, Set<Integer> head) {
    List<Integer> kept = atom.variables().stream().filter(head::contains).toList();
    List<RexNode> items = new ArrayList<>();
    kept.forEach(variable -> items.add(column(atom, variable)));
    items.add(probability(atom.rel()));
    return new Atom(
        ConfidenceMerge.create(project(atom.rel(), items), Merging.independent(kept.size())), kept);
  }

  private Atom join(Atom left, Atom right) {
    int width = left.variables().size() + 1;
    List<Integer> variables = new ArrayList<>(left.variables());
    List<RexNode> items = columns(left.rel(), Util.range(width - 1));
    List<RexNode> equalities = new ArrayList<>();
    for (int variable : right.variables()) {
      RexNode value = RexUtil.shift(column(right, variable), width);
      if (variables.contains(variable)) {
        equalities.add(rex.makeCall(SqlStdOperatorTable.EQUALS, column(left, variable), value));
      } else {
        variables.add(variable);
        items.add(value);
      }
    }
    items.add(
        rex.makeCall(
            SqlStdOperatorTable.MULTIPLY,
            probability(left.rel()),
            RexUtil.shift(probability(right.rel()), width)));
    RexNode on = RexUtil.composeConjunction(rex, equalities);
    RelNode joined =
        LogicalJoin.create(left.rel(), right.rel(), List.of(), on, Set.of(), JoinRelType.INNER);
    return new Atom(project(joined, items), variables);
  }

  /** Gives a plan the columns of the merge. An exact probability is its own two bounds. */
  private RelNode like(ConfidenceMerge merge, RelNode plan, List<RexNode> keys) {
    List<RexNode> items = new ArrayList<>();
    for (RelDataTypeField field : merge.getRowType().getFieldList()) {
      int column = field.getIndex();
      RexNode value = column < keys.size() ? keys.get(column) : probability(plan);
      items.add(
          column == merge.merging.lineageColumn()
              ? rex.makeNullLiteral(field.getType())
              : value.getType().equals(field.getType())
                  ? value
                  : rex.makeAbstractCast(field.getType(), value, false));
    }
    return LogicalProject.create(plan, List.of(), items, merge.getRowType(), Set.of());
  }

  private RexNode column(Atom atom, int variable) {
    return rex.makeInputRef(atom.rel(), atom.variables().indexOf(variable));
  }

  private List<RexNode> columns(RelNode rel, List<Integer> columns) {
    return new ArrayList<>(columns.stream().map(i -> rex.makeInputRef(rel, i)).toList());
  }

  private RexNode probability(RelNode rel) {
    return rex.makeInputRef(rel, rel.getRowType().getFieldCount() - 1);
  }

  private static RelNode project(RelNode input, List<RexNode> items) {
    return RexUtil.isIdentity(items, input.getRowType())
        ? input
        : LogicalProject.create(input, List.of(), items, (List<String>) null, Set.of());
  }
}
