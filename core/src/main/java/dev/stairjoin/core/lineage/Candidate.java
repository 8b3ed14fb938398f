package dev.stairjoin.core.lineage;

import dev.stairjoin.core.StairjoinException;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one answer's probability, which {@link #refine} improves a step at a time:
 * linear bounds, independent parts, case analysis, then rounds of samples.
 *
 * <p>Each step depends on the lineage alone, never on the thread or on the answer's position.
 */
final class Candidate {
  /** The memory of a candidate, its simulation, its result and its places in lists. */
  static final int BYTES = 224;

  /** A relative margin that covers the rounding of bounds and of exact results. */
  static final double ROUNDING = 1e-12;

  /** Up to this many literals, case analysis costs no more than screening by samples. */
  private static final int SMALL = 48;

  private static final int SCREENING_SAMPLES = 4096;

  /**
   * Samples grow with the square of the precision. Below this share of a value they are hopeless.
   */
  private static final double FINEST = 5e-5;

  /** So many samples may still rule an answer out, however small epsilon is. */
  private static final int PATIENT_SAMPLES = 1 << 20;

  /** What the candidates of one call share. Each may miss with the chance {@code e^logDelta}. */
  record Context(Precision precision, double logDelta, LineageBudget budget, Runnable poll) {}

  private enum Step {
    BOUND,
    SPLIT,
    EXPAND,
    SAMPLE,
    DONE
  }

  private final Lineage lineage;
  private final Context context;
  private Step next = Step.BOUND;
  private @Nullable Simulation simulation;

  /** The interval that owes nothing to samples. */
  private double certainLow;

  private double certainHigh = 1;

  /** The certain interval, narrowed by the latest samples. A point only if exact. */
  private double low;

  private double high = 1;

  Candidate(Lineage lineage, Context context) {
    this.lineage = lineage;
    this.context = context;
    if (lineage.dnf().hasUnknown()) {
      settle(Bounds.exact(Double.NaN));
    } else if (!context.precision().independent()) {
      settle(Bounds.underAnyCorrelation(lineage.dnf()));
    }
  }

  boolean isDone() {
    return next == Step.DONE;
  }

  boolean isExact() {
    return Double.compare(low, high) == 0;
  }

  long samples() {
    return simulation == null ? 0 : simulation.samples();
  }

  long fingerprint() {
    return lineage.fingerprint();
  }

  /** Returns the least that the answer's rank may be; an unknown ranks below all others. */
  double floor() {
    return Double.isNaN(low) ? -1 : low;
  }

  /** Whether the answer is shown to rank below a cut, by more than rounding could explain. */
  boolean isBelow(double cut) {
    double ceiling = context.precision().independent() ? high : low;
    return Double.isNaN(ceiling) ? cut > -1 : ceiling < cut * (1 - ROUNDING);
  }

  /** Returns the best guess so far. */
  double estimate() {
    double guess = simulation == null ? (low + high) / 2 : simulation.estimate();
    return Double.isNaN(low) ? -1 : Math.max(low, Math.min(high, guess));
  }

  /** Returns the result of a candidate that is done. */
  Probability probability() {
    if (isExact() || !context.precision().independent()) {
      return new Probability(low, low, high);
    }
    double epsilon = context.precision().epsilon();
    double value = Math.max(high - epsilon, Math.min(low + epsilon, estimate()));
    return new Probability(value, low, high);
  }

  /** Refines until the probability is exact or known to epsilon. */
  void finish() {
    if (!isDone() && context.precision().exactWork() > 0 && next != Step.SAMPLE) {
      next = Step.EXPAND;
    }
    while (!isDone()) {
      refine(false);
    }
  }

  /**
   * Takes the next step.
   *
   * @param screen whether to put off case analysis for a few samples, which cost far less
   */
  void refine(boolean screen) {
    long exactWork = context.precision().exactWork();
    switch (next) {
      case BOUND -> narrow(Bounds.of(lineage.dnf()), exactWork > 0 ? Step.SPLIT : Step.SAMPLE);
      case SPLIT -> narrow(expand(0), Step.EXPAND);
      case EXPAND -> {
        if (screen && lineage.dnf().size() > SMALL && samples() < SCREENING_SAMPLES) {
          sample();
        } else {
          narrow(expand(exactWork), Step.SAMPLE);
        }
      }
      case SAMPLE -> {
        requireReachable();
        sample();
      }
      case DONE -> {}
    }
    if (next == Step.SAMPLE && high - low <= 2 * context.precision().epsilon()) {
      next = Step.DONE;
    }
  }

  private void requireReachable() {
    double epsilon = context.precision().epsilon();
    if (samples() >= PATIENT_SAMPLES && epsilon < FINEST * high) {
      throw new StairjoinException(
          "A confidence is too entangled to solve within exact_work, and sampling it to epsilon %s would take billions of samples. Raise epsilon or exact_work"
              .formatted(epsilon));
    }
  }

  private Bounds expand(long work) {
    return Expansion.solve(lineage.dnf(), work, context.budget(), context.poll());
  }

  private void settle(Bounds bounds) {
    low = bounds.low();
    high = bounds.high();
    next = Step.DONE;
  }

  private void narrow(Bounds bounds, Step then) {
    // An exact result comes from the expansion if there is one, so that its last digit is the same
    // whether or not the answer was bounded first.
    if (bounds.isExact() && then != Step.SPLIT) {
      settle(bounds);
      return;
    }
    certainLow = Math.max(certainLow, bounds.low() * (1 - ROUNDING));
    certainHigh = Math.min(certainHigh, Math.nextUp(bounds.high() * (1 + ROUNDING)));
    next = then;
    intersect();
  }

  private void sample() {
    if (simulation == null) {
      long seed = Indexes.mix(Indexes.mix(0, context.precision().seed()), fingerprint());
      simulation = new Simulation(lineage.dnf(), seed, context.logDelta());
    }
    simulation.drawRound(context.budget(), context.poll());
    intersect();
  }

  private void intersect() {
    low = simulation == null ? certainLow : Math.max(certainLow, simulation.low());
    high = simulation == null ? certainHigh : Math.min(certainHigh, simulation.high());
    if (low >= high) {
      // The samples were unlucky enough to contradict what is certain.
      low = certainLow;
      high = certainHigh;
    }
  }
}
