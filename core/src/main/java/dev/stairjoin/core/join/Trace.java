package dev.stairjoin.core.join;

import dev.stairjoin.core.Bisection;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.input.Batch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows one run of a join, to draw its {@link Stair}. A {@link Profile} has one on request. */
public final class Trace {
  private static final int MOST_RESULTS = 1000;
  private static final int EDGE_POINTS = 300;

  private final List<Stair.Area> explored = new ArrayList<>();
  private final List<Stair.Cell> results = new ArrayList<>();
  private @Nullable OpenBranch branch;
  private @Nullable Stair stair;
  private String obstacle = "did not run to its end";
  private int runs;
  private long resultCount;
  private long stride = 1;
  private long worst = Long.MAX_VALUE;

  /** Starts to follow a run, if it is of a kind that has a stair. */
  public void start(List<OpenBranch> branches) {
    OpenBranch first = branches.get(0);
    branch = null;
    stair = null;
    if (++runs > 1) {
      obstacle = "ran more than once";
    } else if (first.inputCount() != 2) {
      obstacle = "has " + first.inputCount() + (first.inputCount() == 1 ? " input" : " inputs");
    } else if (branches.size() > 1) {
      obstacle = "has several cases, from an outer join, a union or a table joined with itself";
    } else if (!first.isMonotone()) {
      obstacle = "has a score that is not monotone on these rows";
    } else {
      branch = first;
    }
  }

  /** Records a round that joins all the rows scanned so far. */
  public void joinedPrefixes() {
    if (branch != null) {
      explored.add(new Stair.Area(0, 0, branch.prefix(0).scanned(), branch.prefix(1).scanned()));
    }
  }

  /** Records that a run of one input's candidates was joined with a run of the other's. */
  public void joinedBlock(int input, int from, int to, int otherFrom, int otherTo) {
    if (branch == null || from >= to || otherFrom >= otherTo) {
      return;
    }
    if (input == 1) {
      joinedBlock(0, otherFrom, otherTo, from, to);
      return;
    }
    Prefix rows = branch.prefix(0);
    Prefix columns = branch.prefix(1);
    explored.add(
        new Stair.Area(
            rows.candidate(from),
            columns.candidate(otherFrom),
            rows.candidate(to - 1) + 1,
            columns.candidate(otherTo - 1) + 1));
  }

  /** Records rows that were returned. */
  public void returned(Batch batch) {
    for (int i = 0; branch != null && i < batch.size(); i++) {
      int[] tuple = branch.newTuple();
      tuple[0] = batch.rows(0)[i];
      tuple[1] = batch.rows(1)[i];
      worst = Math.min(worst, branch.rank(tuple));
      sample(tuple);
    }
  }

  /** The sample is thinned by half whenever it is full. */
  private void sample(int[] tuple) {
    if (resultCount++ % stride == 0) {
      results.add(new Stair.Cell(tuple[0], tuple[1]));
    }
    if (results.size() == 2 * MOST_RESULTS) {
      for (int i = 0; i < MOST_RESULTS; i++) {
        results.set(i, results.get(2 * i));
      }
      results.subList(MOST_RESULTS, results.size()).clear();
      stride *= 2;
    }
  }

  /**
   * Measures the stair while the rows are still at hand.
   *
   * @param limited whether the run stopped because it had returned enough rows
   */
  public void finish(boolean limited) {
    OpenBranch run = branch;
    if (run == null) {
      return;
    }
    branch = null;
    long cut = limited ? worst : run.floor();
    Profile profile = run.execution().profile();
    stair =
        new Stair(
            Math.max(profile.rowsAvailable(run.inputs().get(0).source()), run.prefix(0).scanned()),
            Math.max(profile.rowsAvailable(run.inputs().get(1).source()), run.prefix(1).scanned()),
            run.scoreOf(cut),
            edge(run, cut),
            List.copyOf(explored),
            List.copyOf(results),
            resultCount);
  }

  /** Returns the picture, or throws why there is none. */
  public Stair stair() {
    if (stair == null) {
      throw new StairjoinException(
          "Only a ranked inner join of two tables has a stair to draw, and this join " + obstacle);
    }
    return stair;
  }

  private static List<Stair.Cell> edge(OpenBranch run, long cut) {
    int columns = run.prefix(1).scanned();
    int rows = columns == 0 ? 0 : reaching(run, cut, run.newTuple(), 0);
    int points = Math.min(rows, EDGE_POINTS);
    List<Stair.Cell> edge = new ArrayList<>();
    int[] tuple = run.newTuple();
    for (int i = 0; i < points; i++) {
      // The stair is steepest near its top, so the points are closest there.
      double share = (double) i / points;
      int row = Math.max(i, (int) (rows * share * share));
      tuple[0] = row;
      edge.add(new Stair.Cell(row, reaching(run, cut, tuple, 1)));
    }
    edge.add(new Stair.Cell(rows, 0));
    return edge;
  }

  /** Counts the scanned rows of one input that reach the cut with the tuple's other row. */
  private static int reaching(OpenBranch run, long cut, int[] tuple, int input) {
    return Bisection.first(
        0,
        run.prefix(input).scanned(),
        row -> {
          tuple[input] = row;
          return run.bound(tuple) < cut;
        });
  }
}
