package dev.stairjoin.jdbc.cache;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Plans by the skeleton of their text; the least recently used go first. It holds no answers.
 *
 * @param <P> a plan
 */
public final class PlanCache<P> {
  private static final int MAX_SKELETONS = 64;
  private static final int MAX_VARIANTS = 8;
  private static final int MAX_TEXT_LENGTH = 1 << 16;

  private record Variant<P>(Template template, P plan) {}

  private final Map<String, List<Variant<P>>> variants = new LinkedHashMap<>(16, 0.75f, true);
  private long hits;

  /** Offers {@code use} the plans with this skeleton, and returns its first answer but null. */
  public synchronized <R> @Nullable R find(Shape shape, BiFunction<Template, P, @Nullable R> use) {
    List<Variant<P>> known = variants.getOrDefault(shape.skeleton(), List.of());
    for (int i = 0; i < known.size(); i++) {
      R answer = use.apply(known.get(i).template(), known.get(i).plan());
      if (answer != null) {
        known.add(0, known.remove(i));
        hits++;
        return answer;
      }
    }
    return null;
  }

  public synchronized void add(Shape shape, Template template, P plan) {
    if (shape.sql().length() > MAX_TEXT_LENGTH) {
      return;
    }
    List<Variant<P>> known = variants.computeIfAbsent(shape.skeleton(), key -> new ArrayList<>());
    known.add(0, new Variant<>(template, plan));
    if (known.size() > MAX_VARIANTS) {
      known.remove(MAX_VARIANTS);
    }
    if (variants.size() > MAX_SKELETONS) {
      variants.remove(variants.keySet().iterator().next());
    }
  }

  public synchronized void clear() {
    variants.clear();
  }

  public synchronized long hits() {
    return hits;
  }
}
