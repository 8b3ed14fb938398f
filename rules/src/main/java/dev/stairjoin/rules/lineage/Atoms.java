package dev.stairjoin.rules.lineage;

import dev.stairjoin.rules.logical.ConfidenceJoin;
import dev.stairjoin.rules.logical.FlatJoin;
import dev.stairjoin.rules.shape.Casts;
import dev.stairjoin.rules.shape.Fields;
import dev.stairjoin.rules.table.SourceScan;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * The derivations of a merge as a conjunctive query: an atom for each input, and a variable for
 * each class of expressions that the join equates or the merge groups by.
 */
final class Atoms {
  private final Fields fields;
  private final FlatJoin join;
  private final RexBuilder rex;

  /** The variable of each expression. Every expression reads one input. */
  private final Map<RexNode, Integer> variables = new LinkedHashMap<>();

  private final Map<Integer, RexNode> probabilities = new TreeMap<>();
  private final List<RexNode> filters = new ArrayList<>();

  /** A relation with a column for each of some variables, and then a probability. */
  record Atom(RelNode rel, List<Integer> variables) {}

  private Atoms(ConfidenceJoin flat) {
    this.fields = flat.fields();
    this.join = flat.branches().get(0);
    this.rex = flat.getCluster().getRexBuilder();
  }

  /** Returns null unless this is an equi-join in which all the inputs' rows are independent. */
  static @Nullable Atoms of(ConfidenceJoin flat, Merging merging) {
    if (flat.branches().size() != 1 || !flat.branches().get(0).absences().isEmpty()) {
      return null;
    }
    Atoms atoms = new Atoms(flat);
    Set<Object> origins = new HashSet<>();
    boolean understood =
        merging.factors().stream()
                .allMatch(
                    f ->
                        f instanceof Factor.Row row
                            && origins.add(row.origin().key())
                            && atoms.addEvent(row))
            && atoms.join.conjuncts().stream().allMatch(atoms::addConjunct)
            && atoms.join.outputs().subList(0, merging.keys()).stream().allMatch(atoms::addKey);
    return understood ? atoms : null;
  }

  RexNode output(int column) {
    return join.outputs().get(column);
  }

  /** Returns the variable of a key, or null if the key is a constant. */
  @Nullable Integer variableOf(int key) {
    return variables.get(plain(output(key)));
  }

  List<Atom> atoms() {
    return join.inputs().stream().map(this::atom).toList();
  }

  /** Only a scan's own identity shows that each of its rows is an event of its own. */
  private boolean addEvent(Factor.Row event) {
    if (event.identity().size() != 1
        || !(Casts.strip(output(event.identity().get(0))) instanceof RexInputRef identity)) {
      return false;
    }
    int input = fields.inputOf(identity.getIndex());
    RexNode probability = output(event.probability());
    return fields.inputs().get(input) instanceof SourceScan scan
        && scan.isIdentity(scan.columns().getInt(fields.positionOf(identity.getIndex())))
        && (fields.inputsOf(probability) & ~(1 << input)) == 0
        && probabilities.put(input, probability) == null;
  }

  private boolean addConjunct(RexNode conjunct) {
    if (Integer.bitCount(fields.inputsOf(conjunct)) <= 1) {
      return filters.add(conjunct);
    }
    if (!conjunct.isA(SqlKind.EQUALS)) {
      return false;
    }
    RexNode left = ((RexCall) conjunct).operands.get(0);
    RexNode right = ((RexCall) conjunct).operands.get(1);
    if (!readsOneInput(left) || !readsOneInput(right) || !groupAlike(left, right)) {
      return false;
    }
    int kept = variable(left);
    int dropped = variable(right);
    variables.replaceAll((unused, variable) -> variable == dropped ? kept : variable);
    return true;
  }

  /** A column of USING is a choice between columns that are equal, so any of them will do. */
  private RexNode plain(RexNode key) {
    RexNode bare = Casts.strip(key);
    if (bare instanceof RexCall call && (call.isA(SqlKind.COALESCE) || call.isA(SqlKind.CASE))) {
      List<RexNode> choices =
          IntStream.range(0, call.operands.size())
              .filter(i -> call.isA(SqlKind.COALESCE) || !RexUtil.isCasePredicate(call, i))
              .mapToObj(i -> plain(call.operands.get(i)))
              .toList();
      Integer variable = variables.get(choices.get(0));
      if (variable != null && choices.stream().allMatch(c -> variable.equals(variables.get(c)))) {
        return choices.get(0);
      }
    }
    return bare;
  }

  private boolean addKey(RexNode output) {
    RexNode key = plain(output);
    if (readsOneInput(key)) {
      variable(key);
    }
    return Integer.bitCount(fields.inputsOf(key)) <= 1;
  }

  /** Whether the two are equal only if they are the same value, so either can stand for both. */
  private boolean groupAlike(RexNode left, RexNode right) {
    return !SqlTypeUtil.isApproximateNumeric(left.getType())
        && SqlTypeUtil.equalSansNullability(
            rex.getTypeFactory(), Casts.strip(left).getType(), Casts.strip(right).getType());
  }

  private boolean readsOneInput(RexNode expression) {
    return Integer.bitCount(fields.inputsOf(expression)) == 1;
  }

  private int variable(RexNode expression) {
    int next = variables.size();
    return variables.computeIfAbsent(Casts.strip(expression), unused -> next);
  }

  private Atom atom(int input) {
    List<RexNode> conditions = new ArrayList<>(filters);
    conditions.removeIf(filter -> (fields.inputsOf(filter) & ~(1 << input)) != 0);
    Map<Integer, RexNode> columns = new TreeMap<>();
    variables.forEach(
        (expression, variable) -> {
          RexNode first =
              fields.inputsOf(expression) == 1 << input
                  ? columns.putIfAbsent(variable, expression)
                  : null;
          if (first != null) {
            conditions.add(rex.makeCall(SqlStdOperatorTable.EQUALS, first, expression));
          }
        });
    List<RexNode> items = new ArrayList<>(columns.values());
    items.add(probabilities.getOrDefault(input, rex.makeApproxLiteral(BigDecimal.ONE)));
    int shift = -fields.offset(input);
    return new Atom(
        select(
            fields.inputs().get(input),
            RexUtil.shift(items, shift),
            RexUtil.shift(conditions, shift)),
        List.copyOf(columns.keySet()));
  }

  private RelNode select(RelNode rows, List<RexNode> items, List<RexNode> conditions) {
    if (rows instanceof SourceScan scan
        && conditions.isEmpty()
        && items.stream().allMatch(RexInputRef.class::isInstance)) {
      return scan.withColumns(
          items.stream().map(item -> scan.columns().get(((RexInputRef) item).getIndex())).toList());
    }
    RelNode passed =
        conditions.isEmpty()
            ? rows
            : LogicalFilter.create(rows, RexUtil.composeConjunction(rex, conditions));
    return LogicalProject.create(passed, List.of(), items, (List<String>) null, Set.of());
  }
}
