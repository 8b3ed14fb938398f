package dev.stairjoin.text.optimizer;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Picks the strategy for each batch. No document is processed twice and a switch is free, so the
 * cheapest way through what remains takes the strategy with the cheapest next tuples.
 */
final class Chooser {
  /** A rival must cost less than this share of the current strategy, lest noise cause switches. */
  private static final double MARGIN = 0.75;

  /** Strategies are compared over this share of the tuples still needed. */
  private static final double HORIZON = 0.25;

  private final @Nullable Strategy fixed;
  private final double callCost;

  /** The documents that lack what the extractor requires, which a scan still has to fetch. */
  private final int rejected;

  private final Ledger ledger;
  private final Sample sample;
  private final Expansion expansion;
  private final List<Report.Switch> switches = new ArrayList<>();
  private @Nullable Strategy first;
  private @Nullable Strategy current;
  private Map<Strategy, Offer> offers = Map.of();

  /** What a strategy's next tuples come at. */
  private record Offer(double costPerTuple, double yieldPerCall) {}

  Chooser(
      @Nullable Strategy fixed,
      double callCost,
      int rejected,
      Ledger ledger,
      Sample sample,
      Expansion expansion) {
    this.fixed = fixed;
    this.callCost = callCost;
    this.rejected = rejected;
    this.ledger = ledger;
    this.sample = sample;
    this.expansion = expansion;
    first = fixed;
    current = fixed;
  }

  Strategy first() {
    return Objects.requireNonNullElse(first, Strategy.SCAN);
  }

  List<Report.Switch> switches() {
    return List.copyOf(switches);
  }

  /** The new tuples that a call of the chosen strategy is expected to bring. */
  double yieldPerCall(Strategy chosen) {
    return Objects.requireNonNull(offers.get(chosen)).yieldPerCall;
  }

  /** Returns a strategy that has documents left. Takes the number of tuples still needed. */
  Strategy choose(Estimate estimate, double missing) {
    offers = offers(estimate, missing);
    // With nothing found yet there is nothing to compare, and a query is the best guess.
    Strategy best = sample.yields().isEmpty() ? Strategy.QUERY_GENERATION : cheapest(offers);
    Strategy chosen = fixed == null ? best : fixed;
    if (offers.containsKey(chosen)) {
      return chosen;
    }
    // Long documents are the likeliest to hold a first example, and the filter starts with those.
    return isStarting() && offers.containsKey(Strategy.FILTERED_SCAN)
        ? Strategy.FILTERED_SCAN
        : Strategy.SCAN;
  }

  /** Notes that a batch comes from a strategy, and not from the draws that check the estimate. */
  void use(Strategy strategy) {
    if (current == null) {
      first = strategy;
    } else if (strategy != current) {
      if (fixed != null && isStarting()) {
        return;
      }
      String reason = fixed == null ? "cheaper for what remains" : "has new documents";
      reason = offers.containsKey(current) ? reason : "dried up";
      switches.add(new Report.Switch(current, strategy, ledger.calls(), reason));
    }
    current = strategy;
  }

  /** The search for its first examples or seeds is part of a strategy. */
  private boolean isStarting() {
    return sample.yields().size() < Statistics.FIRST_USEFUL;
  }

  private Strategy cheapest(Map<Strategy, Offer> offers) {
    Strategy best = Strategy.SCAN;
    double lowest = Double.POSITIVE_INFINITY;
    for (Map.Entry<Strategy, Offer> offer : offers.entrySet()) {
      double cost = offer.getValue().costPerTuple * (offer.getKey() == current ? MARGIN : 1);
      if (cost < lowest) {
        best = offer.getKey();
        lowest = cost;
      }
    }
    return best;
  }

  /** Of the strategies that have not dried up. A scan never does. */
  private Map<Strategy, Offer> offers(Estimate estimate, double missing) {
    Models models = Statistics.remaining(rejected, sample, estimate);
    double unseen = estimate.total() - sample.sightings().size();
    double horizon = HORIZON * Math.min(1, Math.max(1, missing) / unseen);
    Map<Strategy, Offer> offers = new EnumMap<>(Strategy.class);
    for (Strategy strategy :
        List.of(Strategy.SCAN, Strategy.FILTERED_SCAN, Strategy.QUERY_GENERATION)) {
      for (Models.Step step : models.curve(strategy)) {
        double tuples = step.recall() * unseen;
        if (tuples > 0) {
          double cost = step.retrieved() + step.calls() * callCost;
          offers.put(strategy, new Offer(cost / tuples, tuples / step.calls()));
        }
        if (step.recall() >= horizon) {
          break;
        }
      }
    }
    if (fixed == null || fixed == Strategy.SET_EXPANSION) {
      double rate = expansion.yieldPerCall(Statistics.expansionYield(sample, estimate));
      Offer offer = new Offer((callCost + 1) / rate, rate);
      offers.put(Strategy.SET_EXPANSION, offer);
      // Finding out whether it has documents takes queries, so ask only if it would be chosen.
      if ((fixed != null || cheapest(offers) == Strategy.SET_EXPANSION) && !expansion.hasNext()) {
        offers.remove(Strategy.SET_EXPANSION);
      }
    }
    return offers;
  }
}
