package dev.stairjoin.core;

import dev.stairjoin.core.blocks.Blocks;
import dev.stairjoin.core.join.Branch;
import dev.stairjoin.core.join.Execution;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.SortKey;
import dev.stairjoin.core.join.Trace;
import dev.stairjoin.core.result.Cut;
import dev.stairjoin.core.result.Executor;
import dev.stairjoin.core.result.Pages;
import dev.stairjoin.core.result.ResultBuffer;
import dev.stairjoin.core.result.ResultOrder;
import dev.stairjoin.core.result.Rows;
import dev.stairjoin.core.result.Search;
import dev.stairjoin.core.result.Sink;
import dev.stairjoin.core.result.TupleCursor;
import dev.stairjoin.core.widening.Widening;
import java.util.ArrayList;
import java.util.List;

/**
 * One execution of a ranked join: pairs a stopping policy with an executor. The block algorithms
 * take the branches of two inputs, and leave any others to widening.
 */
public final class RankedJoin {
  /** The limit of a join that has none. */
  public static final long ALL = Long.MAX_VALUE;

  private final List<OpenBranch> branches = new ArrayList<>();
  private final Algorithm algorithm;
  private final Blocks blocks;
  private final Execution execution;
  private final ResultOrder order;

  /** The first of {@code sortKeys} is the score's, and for a threshold says which way is better. */
  public RankedJoin(
      List<Branch> specs, List<SortKey> sortKeys, Algorithm algorithm, Execution execution) {
    this.algorithm = algorithm;
    this.blocks = new Blocks(algorithm != Algorithm.THRESHOLD1);
    this.execution = execution;
    int width =
        specs.stream()
            .mapToInt(spec -> spec.inputs().size() + (spec.exclusions().isEmpty() ? 1 : 2))
            .max()
            .orElseThrow();
    for (Branch spec : specs) {
      branches.add(new OpenBranch(spec, branches.size(), width, sortKeys.get(0), execution));
    }
    this.order = new ResultOrder(sortKeys, branches);
    Trace trace = execution.profile().trace();
    if (trace != null) {
      trace.start(branches);
    }
  }

  /** Returns all the results, which pass their branch's threshold, in any order. */
  public Rows unordered() {
    TupleCursor results =
        TupleCursor.concat(
            branches.stream()
                .map(branch -> executor(branch, ALL).stream(branch, new Cut(order, branch.floor())))
                .iterator());
    return new Rows(branches, results, 0, ALL);
  }

  /** Returns at most {@code limit} results, best first, after skipping {@code offset}. */
  public Rows ordered(long offset, long limit) {
    if (limit == ALL && branches.stream().allMatch(b -> b.isMonotone() && usesBlocks(b))) {
      List<Search<Sink>> searches = branches.stream().map(blocks::search).toList();
      return new Rows(branches, new ResultBuffer(searches, order, execution), offset, ALL);
    }
    long wanted = limit == ALL ? ALL : offset + limit;
    Pages pages = new Pages(branches, order, branch -> executor(branch, wanted), wanted);
    return new Rows(branches, TupleCursor.concat(pages), offset, limit);
  }

  private Executor executor(OpenBranch branch, long wanted) {
    return usesBlocks(branch) ? blocks : new Widening(wanted);
  }

  private boolean usesBlocks(OpenBranch branch) {
    return algorithm != Algorithm.WIDENING && branch.inputCount() == 2;
  }
}
