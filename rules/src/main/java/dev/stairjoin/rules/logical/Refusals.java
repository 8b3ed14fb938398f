package dev.stairjoin.rules.logical;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects the reasons why rules did not fire, if it is put in the planner's context. */
public final class Refusals {
  private final Set<String> reasons = new LinkedHashSet<>();

  void add(String reason) {
    reasons.add(reason);
  }

  public List<String> reasons() {
    return List.copyOf(reasons);
  }
}
