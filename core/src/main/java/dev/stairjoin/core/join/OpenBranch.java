package dev.stairjoin.core.join;

import dev.stairjoin.core.column.SortKeys;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.Batch;
import dev.stairjoin.core.input.Conditions;
import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.input.RankedInput;
import dev.stairjoin.core.score.Monotonicity.Doubt;
import dev.stairjoin.core.score.Range;
import dev.stairjoin.core.score.Weights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A branch during one execution: its inputs as far as they are read, and its expressions over them.
 *
 * <p>A <em>tuple</em> holds the rank of one row per input, and in its last place the number of its
 * branch. Its rows need not join: because the score is monotone, the score of any tuple bounds that
 * of all the tuples whose rows rank no higher.
 */
public final class OpenBranch {
  private final Branch branch;
  private final int[] blank;
  private final Execution execution;
  private final SortKey order;
  private final Rankings rankings;
  private final boolean monotone;
  private final Prefix[] prefixes;
  private final List<PartnerIndex> partners = new ArrayList<>();

  /**
   * The sort keys, then the outputs. Each is bound on its first use after a fetch, because binding
   * may compile it. Threads that race bind equal, immutable evaluators.
   */
  private final @Nullable Evaluator[] evaluators;

  private Evaluator score;

  /** A predicate on tuples, and the bit set of the inputs that it reads. */
  public record Check(int inputs, Evaluator test) {}

  /** Opens branch number {@code id}, whose tuples have {@code width} places. */
  public OpenBranch(Branch branch, int id, int width, SortKey order, Execution execution) {
    this.branch = branch;
    this.execution = execution;
    // NULL fails any threshold, so there it may as well rank last, where it is never read.
    this.order = branch.threshold() == null ? order : new SortKey(order.descending(), false, true);
    blank = new int[width];
    blank[width - 1] = id;
    branch.inputs().forEach(this::count);
    branch.exclusions().forEach(exclusion -> count(exclusion.input()));
    rankings = Rankings.of(branch);
    monotone = !(rankings.terms().finding() instanceof Doubt);
    if (rankings.terms().finding() instanceof Doubt doubt) {
      execution.profile().note("no early stop: the score " + doubt.reason());
    }
    prefixes = new Prefix[branch.inputs().size()];
    List<RankedInput> reads = new ArrayList<>();
    for (int i = 0; i < prefixes.length; i++) {
      reads.add(rankings.read(i, this.order));
    }
    if (monotone && branch.threshold() != null) {
      Floors.offer(reads, branch.sortKeys().get(0), this.order, floor());
    }
    for (int i = 0; i < prefixes.length; i++) {
      Input input = rankings.inputs().get(i);
      prefixes[i] = new Prefix(i, reads.get(i), input.filter(), execution);
      if (input.table() != branch.inputs().get(i).table()) {
        execution.profile().reached(input.source(), branch.inputs().get(i).table().rowCount());
      }
    }
    for (Equality equality : branch.equalities()) {
      prefixes[equality.left().input()].addKey(equality.left(), true);
      prefixes[equality.right().input()].addKey(equality.right(), true);
    }
    for (Exclusion exclusion : branch.exclusions()) {
      exclusion.keys().forEach(key -> prefixes[key.left().input()].addKey(key.left(), false));
    }
    evaluators = new Evaluator[branch.sortKeys().size() + branch.outputs().size()];
    score = sortKey(0);
  }

  private void count(Input input) {
    execution.profile().opened(input.source(), input.table().rowCount());
  }

  public Branch branch() {
    return branch;
  }

  public Execution execution() {
    return execution;
  }

  /** The branch's inputs, with any filters that had to be applied beforehand. */
  public List<Input> inputs() {
    return rankings.inputs();
  }

  public int inputCount() {
    return prefixes.length;
  }

  public Prefix prefix(int input) {
    return prefixes[input];
  }

  /** Whether bounds hold. If not, every combination of rows must be tried. */
  public boolean isMonotone() {
    return monotone;
  }

  /** Whether some input is known to have no candidate. */
  public boolean isEmpty() {
    for (Prefix prefix : prefixes) {
      if (prefix.isExhausted() && prefix.count() == 0) {
        return true;
      }
    }
    return false;
  }

  /** Makes the best {@code rows} rows of an input available to tuples. */
  public void fetch(int input, int rows) {
    Table before = prefixes[input].table();
    prefixes[input].fetch(rows);
    if (prefixes[input].table().size() != before.size()) {
      Arrays.fill(evaluators, null);
      score = sortKey(0);
    }
  }

  public int[] newTuple() {
    return blank.clone();
  }

  /** The tuple that bounds all results. The branch must not be {@linkplain #isEmpty empty}. */
  public int[] tops() {
    int[] tuple = newTuple();
    for (int i = 0; i < prefixes.length; i++) {
      tuple[i] = prefixes[i].top();
    }
    return tuple;
  }

  /** The rank of a result's score. */
  public long rank(int[] tuple) {
    return order.rank(score.key(tuple));
  }

  /** No result whose rows rank no higher than this tuple's has a greater {@link #rank}. */
  public long bound(int[] tuple) {
    return monotone ? rank(tuple) : SortKey.UNBOUNDED;
  }

  /** Sets {@code out[i]} to the {@link #rank} of each result. */
  public void ranks(Batch batch, long[] out) {
    score.keys(batch, out);
    for (int i = 0; i < batch.size(); i++) {
      out[i] = order.rank(out[i]);
    }
  }

  /** Sets {@code out[i]} to the {@link #bound} of each tuple. */
  public void bounds(Batch batch, long[] out) {
    if (monotone) {
      ranks(batch, out);
    } else {
      Arrays.fill(out, 0, batch.size(), SortKey.UNBOUNDED);
    }
  }

  /** The least rank that passes the threshold. */
  public long floor() {
    Branch.Threshold threshold = branch.threshold();
    if (threshold == null) {
      return SortKey.NO_FLOOR;
    }
    return order.rank(SortKeys.of(threshold.value())) + (threshold.strict() ? 1 : 0);
  }

  /** The score that has this rank, or NaN if none has. */
  public double scoreOf(long rank) {
    return order.value(rank);
  }

  /** The score as a sum of weights, if it is one and no NULL score ranks first. */
  public @Nullable Weights weights() {

    List<Range> ranges = rankings.terms().ranges();
    if (!monotone || (order.nullsFirst() && ranges.stream().anyMatch(Range::nullable))) {
      return null;
    }
    return Weights.of(branch.shape(), ranges, branch.constants(), order.descending());
  }

  public Evaluator sortKey(int index) {
    return evaluator(index, branch.sortKeys(), index);
  }

  public Evaluator output(int index) {
    return evaluator(branch.sortKeys().size() + index, branch.outputs(), index);
  }

  private Evaluator evaluator(int slot, List<Expression> expressions, int index) {
    Evaluator evaluator = evaluators[slot];
    if (evaluator == null) {
      evaluator = bind(expressions.get(index));
      evaluators[slot] = evaluator;
    }
    return evaluator;
  }

  /** Returns an evaluator for tuples of the rows fetched so far. */
  public Evaluator bind(Expression expression) {
    return expression.bind(Arrays.stream(prefixes).map(Prefix::table).toArray(Table[]::new));
  }

  /** Codes some of the branch's equalities, for the rows scanned so far. */
  public JoinKey key(List<Equality> equalities) {
    return new JoinKey(equalities, prefixes);
  }

  /** What results must satisfy besides the equalities, for the rows scanned so far. */
  public List<Check> checks() {
    List<Check> checks = new ArrayList<>();
    for (Expression condition : branch.conditions()) {
      checks.add(new Check(condition.inputs(), bind(condition)));
    }
    if (partners.isEmpty()) {
      branch.exclusions().forEach(e -> partners.add(new PartnerIndex(e, prefixes, execution)));
    }
    partners.forEach(
        partner -> checks.add(new Check(partner.inputs(), Conditions.of(partner.bind()))));
    return checks;
  }
}
