package dev.stairjoin.core.lineage;

import com.google.common.collect.Ordering;
import dev.stairjoin.core.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Computes the probabilities of a query's answers from their lineages, on all cores.
 *
 * <p>{@link #topK} and {@link #threshold} follow Ré, Dalvi and Suciu, "Efficient Top-k Query
 * Evaluation on Probabilistic Data": all answers are refined in rounds, and each drops out once its
 * interval lies below the cut. They return a superset of the result, from which the caller selects
 * by {@link Probability#value}.
 *
 * <p>With probability 1 - delta, every interval of a call holds and no answer is wrongly left out.
 * Results depend on the seed and the lineages, not on their order or on the number of threads. One
 * call runs at a time, and the counters add up over calls.
 */
public final class Solver {
  /**
   * With more contenders than this beyond those wanted, a few samples thin them out before case
   * analysis. With fewer it comes first, so that the choice of answers is certain where it can be.
   */
  private static final int CROWD = 256;

  private final Precision precision;
  private final LineageBudget budget;
  private final Runnable poll;
  private long exact;
  private long bounded;
  private long sampled;
  private long samples;

  /** Creates a solver that calls {@code poll} often, from any thread; it throws to cancel. */
  public Solver(Precision precision, LineageBudget budget, Runnable poll) {
    this.precision = precision;
    this.budget = budget;
    this.poll = poll;
  }

  /** Returns every answer's probability, exact or to epsilon. */
  public Probability[] all(List<Lineage> lineages) {
    Probability[] results = new Probability[lineages.size()];
    withCandidates(
        lineages,
        candidates ->
            forEach(
                results.length,
                i -> {
                  candidates[i].finish();
                  results[i] = candidates[i].probability();
                }));
    return results;
  }

  /**
   * Returns null for the answers shown not to be among the k likeliest, and the others exact or to
   * epsilon. All that tie at the cut are returned. Unknown probabilities rank last.
   */
  public @Nullable Probability[] topK(List<Lineage> lineages, int k) {
    if (k <= 0) {
      return new Probability[lineages.size()];
    }
    return k >= lineages.size() ? all(lineages) : race(lineages, k, rest -> raiseCut(rest, k));
  }

  /**
   * Returns null for the answers shown to be below t or unknown, and the others exact or to
   * epsilon. Those include any within rounding of t, and any whose final interval contains it.
   */
  public @Nullable Probability[] threshold(List<Lineage> lineages, double t) {
    return race(lineages, 0, rest -> Math.max(0, t));
  }

  /** Returns how many answers were solved exactly. */
  public long exact() {
    return exact;
  }

  /** Returns how many answers were ruled out, or known well enough, by certain bounds alone. */
  public long bounded() {
    return bounded;
  }

  /**
   * Returns how many answers were estimated or ruled out by samples. If any were, the choice of
   * answers is subject to delta even when all that are returned are exact.
   */
  public long sampled() {
    return sampled;
  }

  /** Returns how many possible worlds were drawn. */
  public long samples() {
    return samples;
  }

  private @Nullable Probability[] race(
      List<Lineage> lineages, int wanted, ToDoubleFunction<List<Candidate>> cutOf) {
    @Nullable Probability[] results = new Probability[lineages.size()];
    withCandidates(
        lineages,
        candidates -> {
          List<Candidate> contenders = new ArrayList<>(Arrays.asList(candidates));
          do {
            boolean screen = contenders.size() - wanted > CROWD;
            forEach(contenders.size(), i -> contenders.get(i).refine(screen));
            double cut = cutOf.applyAsDouble(contenders);
            contenders.removeIf(candidate -> candidate.isBelow(cut));
          } while (!contenders.stream().allMatch(Candidate::isDone));
          Set<Candidate> survivors = new HashSet<>(contenders);
          for (int i = 0; i < results.length; i++) {
            results[i] = survivors.contains(candidates[i]) ? candidates[i].probability() : null;
          }
        });
    return results;
  }

  /**
   * Returns a probability that k contenders reach. The k most promising are finished first: they
   * will probably have to be, and their narrow intervals rule the others out early.
   */
  private double raiseCut(List<Candidate> contenders, int k) {
    Comparator<Candidate> promise =
        Comparator.comparingDouble(Candidate::estimate).thenComparingLong(Candidate::fingerprint);
    List<Candidate> leaders = Ordering.from(promise).greatestOf(contenders, k);
    forEach(k, i -> leaders.get(i).finish());
    Comparator<Candidate> byFloor = Comparator.comparingDouble(Candidate::floor);
    return Ordering.from(byFloor).greatestOf(contenders, k).get(k - 1).floor();
  }

  private void withCandidates(List<Lineage> lineages, Consumer<Candidate[]> body) {
    long bytes = (long) Candidate.BYTES * lineages.size();
    budget.charge(bytes);
    try {
      double logDelta = StrictMath.log(precision.delta()) - StrictMath.log(lineages.size());
      Candidate.Context context = new Candidate.Context(precision, logDelta, budget, poll);
      Lineage[] answers = lineages.toArray(new Lineage[0]);
      Candidate[] candidates = new Candidate[answers.length];
      forEach(answers.length, i -> candidates[i] = new Candidate(answers[i], context));
      body.accept(candidates);
      for (Candidate candidate : candidates) {
        count(candidate);
      }
    } finally {
      budget.release(bytes);
    }
  }

  private void count(Candidate candidate) {
    samples += candidate.samples();
    if (candidate.isExact()) {
      exact++;
    } else if (candidate.samples() == 0) {
      bounded++;
    } else {
      sampled++;
    }
  }

  /** Hands out small batches, since one answer can cost a million times more than the next. */
  private void forEach(int count, IntConsumer task) {
    int batch = Math.max(1, Math.min(256, count / (16 * Parallel.CORES)));
    AtomicInteger next = new AtomicInteger();
    Parallel.each(
        Math.max(1, Math.min(Parallel.CORES, count)),
        part -> {
          try {
            for (int from = next.getAndAdd(batch); from < count; from = next.getAndAdd(batch)) {
              poll.run();
              for (int i = from; i < Math.min(count, from + batch); i++) {
                task.accept(i);
              }
            }
          } finally {
            // After a failure, the other threads take no further batch.
            next.set(count);
          }
        });
  }
}
