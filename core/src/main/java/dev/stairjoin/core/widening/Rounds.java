package dev.stairjoin.core.widening;

import com.google.common.collect.Iterators;
import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.constraint.Pruning;
import dev.stairjoin.core.constraint.Strategy;
import dev.stairjoin.core.constraint.Yield;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.Prefix;
import dev.stairjoin.core.join.Profile;
import dev.stairjoin.core.join.SortKey;
import dev.stairjoin.core.join.Trace;
import dev.stairjoin.core.result.Cut;
import dev.stairjoin.core.result.Search;
import dev.stairjoin.core.result.TopK;
import dev.stairjoin.core.result.TupleCursor;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One branch under {@link Widening}. Each round widens the prefixes, and walks their join. */
final class Rounds implements Search<TopK> {
  private static final int GROWTH = Corners.GROWTH;
  private static final int FIRST_DEPTH = 256;

  /** Pruning leaves little to join, so it affords more rounds, and gains from an earlier cut. */
  private static final int PRUNED_GROWTH = 2;

  /** Pruning costs about as much for each row as testing this many pairs does. */
  private static final int PAIRS_PER_ROW = 2;

  private final OpenBranch branch;
  private final long limit;
  private final Strategy strategy;
  private final Corners corners = new Corners(FIRST_DEPTH);

  /** By input: the results whose rows all rank above these have been handed over. */
  private int[] joined;

  private double growth = GROWTH;
  private double totalSize = Double.POSITIVE_INFINITY;
  private @Nullable Pruning pruning;

  Rounds(OpenBranch branch, long limit) {
    this.branch = branch;
    this.limit = limit;
    strategy =
        branch.branch().constraints().isEmpty() ? Strategy.FILTER : branch.execution().strategy();
    joined = new int[branch.inputCount()];
    if (strategy == Strategy.DETERMINISTIC) {
      startPruning();
    }
  }

  @Override
  public long bound() {
    return BranchFrontier.bound(branch, joined);
  }

  @Override
  public double estimateTotal() {
    return totalSize;
  }

  @Override
  public boolean step(TopK sink) {
    Cut cut = sink.cut();
    boolean barren = sink.size() == 0 && cut.floor() == SortKey.NO_FLOOR;
    corners.widen(
        new BranchFrontier(branch, cut), growth, pruning != null ? 1 : Corners.leap(barren));
    int[] scanned = new int[joined.length];
    Arrays.setAll(scanned, input -> branch.prefix(input).scanned());
    if (branch.isEmpty() || Arrays.equals(scanned, joined)) {
      return false;
    }
    if (Passes.areNeeded(branch, Prefix::count)) {
      for (Iterator<PrefixJoin> passes = newPasses(cut, sink.k());
          passes.hasNext();
          sink.settle()) {
        walk(passes.next(), sink);
      }
      joined = scanned;
      return true;
    }
    PrefixJoin join = newRound(cut).arrangedFor(sink.k());
    extrapolate(join.estimateSize(), scanned);
    Walk[] walks = walk(join, sink);
    joined = scanned;
    if (pruning == null && strategy != Strategy.FILTER) {
      adapt(walks, sink);
    }
    return true;
  }

  private Walk[] walk(PrefixJoin join, TopK sink) {
    long size = join.estimateSize();
    Walk[] walks = new Walk[Parallel.parts(size)];
    TopK[] sinks = new TopK[walks.length];
    for (int i = 0; i < walks.length; i++) {
      sinks[i] = i == 0 ? sink : sink.fork();
      sinks[i].expect(i == 0 ? size : size / walks.length);
      walks[i] = new Walk(join, sinks[i].cut(), i, walks.length);
    }
    Parallel.each(walks.length, i -> collect(walks[i], sinks[i]));
    Arrays.stream(sinks).skip(1).forEach(sink::join);
    return walks;
  }

  /** A fixed cut says beforehand how deep each input matters, so one round is enough. */
  TupleCursor stream(Cut cut) {
    corners.close(new BranchFrontier(branch, cut));
    if (!branch.isEmpty() && Passes.areNeeded(branch, Prefix::count)) {
      return TupleCursor.concat(
          Iterators.transform(newPasses(cut, Long.MAX_VALUE), join -> new Walk(join, cut)));
    }
    if (strategy == Strategy.ADAPTIVE) {
      startPruning();
    }
    return branch.isEmpty() ? () -> null : new Walk(newRound(cut).arrangedFor(Long.MAX_VALUE), cut);
  }

  private void extrapolate(long roundSize, int[] scanned) {
    totalSize = (double) roundSize;
    for (int input = 0; input < scanned.length; input++) {
      totalSize *= (double) branch.prefix(input).size() / Math.max(1, scanned[input]);
    }
  }

  /** Pruning takes memory for each row, so passes leave the constraints to the checks. */
  private Iterator<PrefixJoin> newPasses(Cut cut, long wanted) {
    branch.execution().profile().add(Profile.Counter.STEPS, 1);
    return Iterators.transform(
        new Passes(branch, cut),
        pass -> new PrefixJoin(branch, pass, List.of()).arrangedFor(wanted));
  }

  private PrefixJoin newRound(Cut cut) {
    branch.execution().profile().add(Profile.Counter.STEPS, 1);
    Trace trace = branch.execution().profile().trace();
    if (trace != null) {
      trace.joinedPrefixes();
    }
    Candidates[] candidates = new Candidates[joined.length];
    Arrays.setAll(candidates, i -> Candidates.of(branch.prefix(i)));
    // Rows are pruned against partners, and a filter may have dropped all that were read so far.
    boolean barren = Arrays.stream(candidates).anyMatch(rows -> rows.count() == 0);
    if (pruning == null || barren || Passes.areNeeded(branch, Prefix::scanned)) {
      return new PrefixJoin(branch, candidates, List.of());
    }
    int[][] survivors = pruning.survivors(cut, strategy == Strategy.DETERMINISTIC);
    Arrays.setAll(candidates, i -> new Candidates(survivors[i], survivors[i].length));
    return new PrefixJoin(branch, candidates, pruning.constraints());
  }

  private void collect(Walk walk, TopK sink) {
    for (Partials results = walk.nextResults(); results != null; results = walk.nextResults()) {
      dropHandedOver(results);
      if (!branch.isMonotone()) {
        branch.ranks(results.batch, results.ranks);
      }
      sink.addAll(results.batch, results.ranks);
    }
  }

  private void dropHandedOver(Partials results) {
    int[] cells = results.batch.cells();
    int width = results.batch.width();
    Arrays.fill(results.keep, 0, results.size(), false);
    for (int input = 0; input < joined.length; input++) {
      for (int i = 0; i < results.size(); i++) {
        results.keep[i] |= cells[i * width + input] >= joined[input];
      }
    }
    results.compact();
  }

  /** Takes the round just walked as a sample of how many results the constraints let through. */
  private void adapt(Walk[] walks, TopK sink) {
    long tested = 0;
    long passed = 0;
    for (Walk walk : walks) {
      tested += walk.failed + walk.passed;
      passed += walk.passed;
    }
    growth = GROWTH;
    if (passed > 0 && sink.size() < sink.k()) {
      double estimate = new Yield(tested, passed).growth(sink.k(), joined.length);
      growth = Math.max(PRUNED_GROWTH, Math.min(estimate, GROWTH * GROWTH));
      branch.execution().profile().add(Profile.Counter.ESTIMATES, 1);
    }
    // The next round has `growth` times the rows, and at least its square times the pairs.
    double rows = Arrays.stream(joined).asLongStream().sum();
    if (strategy == Strategy.ADAPTIVE
        && tested > 4 * passed
        && (tested - passed) * growth > PAIRS_PER_ROW * rows) {
      startPruning();
      branch
          .execution()
          .profile()
          .note("too few results passed the constraints, so it turned to pruning");
    }
  }

  private void startPruning() {
    pruning = new Pruning(branch, limit);
    growth = PRUNED_GROWTH;
  }
}
