package dev.stairjoin.text.goodness;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Goodness = quality^w * (1 / cost)^(1 - w), after Jain, Doan and Gravano.
 *
 * <p>Over several relations the qualities multiply and the costs add, so the choices are not
 * independent: beside a dear relation, a cheap one can afford its best extractor.
 */
public final class Goodness {
  private Goodness() {}

  private record Plan(List<Option> options, double quality, double cost) {
    Plan and(Option option) {
      return new Plan(
          Stream.concat(options.stream(), Stream.of(option)).toList(),
          quality * option.quality(),
          cost + option.cost());
    }
  }

  /** Returns the option for each relation that makes the whole best. Ties go to the cheaper. */
  public static List<Option> best(List<List<Option>> relations, double weight) {
    List<Plan> plans = List.of(new Plan(List.of(), 1, 0));
    for (List<Option> options : relations) {
      plans = undominated(plans.stream().flatMap(plan -> options.stream().map(plan::and)));
    }
    return Collections.max(
            plans,
            Comparator.comparingDouble(
                plan -> weight * Math.log(plan.quality) - (1 - weight) * Math.log(plan.cost)))
        .options;
  }

  /** Keeps, cheapest first, the plans that are better than every cheaper one. */
  private static List<Plan> undominated(Stream<Plan> plans) {
    List<Plan> kept = new ArrayList<>();
    for (Plan plan :
        plans
            .sorted(Comparator.comparingDouble(Plan::cost).thenComparingDouble(p -> -p.quality))
            .toList()) {
      if (kept.isEmpty() || plan.quality > kept.get(kept.size() - 1).quality) {
        kept.add(plan);
      }
    }
    return kept;
  }
}
