package dev.stairjoin.rules.physical;

import dev.stairjoin.core.input.Conjunction;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.input.Source;
import dev.stairjoin.core.join.Branch;
import dev.stairjoin.core.join.Constraint;
import dev.stairjoin.core.join.Equality;
import dev.stairjoin.core.join.Exclusion;
import dev.stairjoin.core.join.Input;
import dev.stairjoin.core.score.Range;
import dev.stairjoin.rules.code.Constant;
import dev.stairjoin.rules.code.Dialect;
import dev.stairjoin.rules.code.Formula;
import dev.stairjoin.rules.logical.ConfidenceJoin;
import dev.stairjoin.rules.logical.FlatJoin;
import dev.stairjoin.rules.shape.Bound;
import dev.stairjoin.rules.shape.Casts;
import dev.stairjoin.rules.shape.Comparison;
import dev.stairjoin.rules.shape.Fields;
import dev.stairjoin.rules.shape.ScoreShape;
import dev.stairjoin.rules.table.ColumnScan;
import dev.stairjoin.rules.table.SourceScan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.calcite.DataContext;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Translates a {@link FlatJoin} for the executors. It sorts the conjuncts into filters, keys and
 * other conditions once, and yields a {@link Branch} for each execution's tables and parameters.
 */
final class BranchPlan {
  private final FlatJoin branch;
  private final Fields fields;
  private final Dialect dialect;
  private final boolean hasCases;
  private final Part<Branch> plan;

  /** One execution: its parameters, and the table of each of the join's inputs. */
  record Run(DataContext context, List<Source> tables) {}

  /** Something that is prepared now, and completed for each execution. */
  private interface Part<T> extends Function<Run, T> {}

  BranchPlan(ConfidenceJoin join, FlatJoin branch, Dialect dialect) {
    this.branch = branch;
    this.fields = join.fields();
    this.dialect = dialect;
    this.hasCases = join.branches().size() > 1;
    ScoreShape shape = ScoreShape.of(branch.sortKeys().get(0), fields, branch.inputs());
    List<RexNode> rest = new ArrayList<>(branch.conjuncts());
    Part<List<Input>> inputs = each(branch.inputs(), i -> input(i, rest, shape.terms().get(i)));
    Part<List<Equality>> equalities =
        each(take(rest, c -> JoinKeys.isKey(c, fields)), this::equality);
    Part<List<Expression>> conditions = each(rest, this::formula);
    List<Part<Constraint>> bounds = new ArrayList<>();
    for (int i = 0; i < rest.size(); i++) {
      for (Bound bound : join.constraints(branch, rest.get(i))) {
        bounds.add(constraint(i, bound));
      }
    }
    Part<List<Constraint>> constraints = each(bounds, part -> part);
    Part<List<Exclusion>> exclusions = each(branch.absences(), this::exclusion);
    Part<List<Expression>> sortKeys = each(branch.sortKeys(), this::sortKey);
    Part<List<Range>> constants = each(shape.constants(), this::range);
    Part<List<Expression>> outputs = each(branch.outputs(), this::formula);
    Comparison comparison = join.threshold(branch);
    Part<Range> cut = comparison == null ? null : range(comparison.constant());
    plan =
        run ->
            new Branch(
                inputs.apply(run),
                equalities.apply(run),
                conditions.apply(run),
                constraints.apply(run),
                exclusions.apply(run),
                sortKeys.apply(run),
                shape.score(),
                constants.apply(run),
                comparison == null || cut == null ? null : threshold(comparison, cut.apply(run)),
                outputs.apply(run));
  }

  Branch bind(Run run) {
    return plan.apply(run);
  }

  /** Nothing passes NULL or NaN, which the conjunct itself sees to. */
  private static Branch.@Nullable Threshold threshold(Comparison comparison, Range cut) {
    return cut.nullable() || Double.isNaN(cut.min())
        ? null
        : new Branch.Threshold(cut.min(), comparison.isStrictAsDouble());
  }

  /** Prepares an input, and takes its filter out of the conjuncts. */
  private Part<Input> input(int source, List<RexNode> conjuncts, @Nullable RexNode term) {
    BitSet hot = new BitSet();
    for (int field : RelOptUtil.InputFinder.bits(branch.joinExpressions().toList(), null)) {
      if (fields.inputOf(field) == source) {
        hot.set(column(field));
      }
    }
    Part<Expression> loop = all(take(conjuncts, c -> isLoop(c, source)));
    Part<Expression> filter = filter(take(conjuncts, c -> fields.inputsOf(c) == 1 << source));
    Part<Expression> ranked = term == null ? null : formula(term);
    return run -> {
      Source table = run.tables.get(source);
      Source rows = loop == null ? table : table.keeping(loop.apply(run));
      return new Input(source, rows, hot, apply(filter, run), apply(ranked, run));
    };
  }

  /**
   * Whether a conjunct says that a row joins with itself, as one does in each case of a self-join
   * in which aliases share a row. Such rows are rare and can rank anywhere, so tables keep them
   * apart.
   */
  private boolean isLoop(RexNode conjunct, int source) {
    return hasCases
        && fields.inputs().get(source) instanceof ColumnScan
        && conjunct.isA(SqlKind.EQUALS)
        && fields.inputsOf(conjunct) == 1 << source
        && JoinKeys.sides(conjunct).stream().allMatch(RexInputRef.class::isInstance);
  }

  private Part<Constraint> constraint(int condition, Bound bound) {
    ScoreShape shape = bound.shape();
    Part<Expression> test = formula(bound.test());
    Part<List<Expression>> terms = each(List.copyOf(shape.terms().values()), this::formula);
    Part<List<Range>> constants = each(shape.constants(), this::range);
    boolean atLeast = bound.comparison().isLowerBound();
    return run ->
        new Constraint(
            condition,
            test.apply(run),
            atLeast,
            shape.score(),
            terms.apply(run),
            constants.apply(run));
  }

  private Part<Exclusion> exclusion(FlatJoin.Absence absence) {
    List<RexNode> rest = new ArrayList<>(absence.conjuncts());
    Part<Input> input = input(absence.input(), rest, null);
    List<RexNode> keys =
        take(
            rest,
            c -> JoinKeys.isKey(c, fields) && (fields.inputsOf(c) >> absence.input() & 1) == 1);
    Part<List<Equality>> equalities = each(keys, this::equality);
    Part<Expression> condition = all(rest);
    int slot = branch.inputs().size();
    return run ->
        new Exclusion(
            input.apply(run),
            equalities.apply(run).stream().map(key -> key.towards(slot)).toList(),
            apply(condition, run));
  }

  private Part<Equality> equality(RexNode conjunct) {
    Part<List<Expression>> sides = each(JoinKeys.sides(conjunct), this::formula);
    return run -> {
      List<Expression> bound = sides.apply(run);
      return new Equality(bound.get(0), bound.get(1));
    };
  }

  /** Across branches, keys are compared as objects, so they must keep their types. */
  private Part<Expression> sortKey(RexNode key) {
    RexNode bare = Casts.strip(key);
    return formula(bare.getType().getSqlTypeName() == key.getType().getSqlTypeName() ? bare : key);
  }

  private @Nullable Part<Expression> filter(List<RexNode> conjuncts) {
    if (conjuncts.size() <= 1) {
      return all(conjuncts);
    }
    Part<List<Expression>> parts = each(conjuncts, this::formula);
    return run -> new Conjunction(parts.apply(run));
  }

  private @Nullable Part<Expression> all(List<RexNode> conjuncts) {
    return conjuncts.isEmpty()
        ? null
        : formula(RexUtil.composeConjunction(dialect.rex(), conjuncts));
  }

  private Part<Expression> formula(RexNode expression) {
    Formula formula = new Formula(expression, this::slot, this::column, dialect);
    return run -> formula.bind(run.context);
  }

  private Part<Range> range(RexNode expression) {
    Constant constant = new Constant(expression, dialect);
    return run -> Range.of((Number) constant.value(run.context));
  }

  /** A field's place in a tuple. An input that must be absent takes the place after the others. */
  private int slot(int field) {
    int slot = branch.inputs().indexOf(fields.inputOf(field));
    return slot >= 0 ? slot : branch.inputs().size();
  }

  /** A field's column in its input's table, which for a scan is the whole table. */
  private int column(int field) {
    int position = fields.positionOf(field);
    return fields.inputs().get(fields.inputOf(field)) instanceof SourceScan scan
        ? scan.columns().getInt(position)
        : position;
  }

  private static List<RexNode> take(List<RexNode> conjuncts, Predicate<RexNode> wanted) {
    List<RexNode> taken = conjuncts.stream().filter(wanted).toList();
    conjuncts.removeAll(taken);
    return taken;
  }

  private static <A, T> Part<List<T>> each(List<A> items, Function<A, Part<T>> prepare) {
    List<Part<T>> parts = items.stream().map(prepare).toList();
    return run -> {
      List<T> bound = new ArrayList<>(parts.size());
      parts.forEach(part -> bound.add(part.apply(run)));
      return bound;
    };
  }

  private static <T> @Nullable T apply(@Nullable Part<T> part, Run run) {
    return part == null ? null : part.apply(run);
  }
}
