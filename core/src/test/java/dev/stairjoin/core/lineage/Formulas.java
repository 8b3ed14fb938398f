package dev.stairjoin.core.lineage;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Generated lineages, and their probabilities by the definition. */
final class Formulas {
  private Formulas() {}

  /** A formula over a few events, with each clause as a bit mask. */
  record Small(double[] p, int[] clauses) {
    boolean holds(int world) {
      for (int clause : clauses) {
        if ((world & clause) == clause) {
          return true;
        }
      }
      return false;
    }

    /** Sums over all worlds. */
    double truth() {
      return truth(0, 0);
    }

    private double truth(int event, int world) {
      if (event == p.length) {
        return holds(world) ? 1 : 0;
      }
      return p[event] * truth(event + 1, world | 1 << event)
          + (1 - p[event]) * truth(event + 1, world);
    }

    Lineage lineage() {
      Lineage.Builder builder = new Lineage.Builder(unlimited());
      for (int clause : clauses) {
        add(builder, p, IntStream.range(0, p.length).filter(e -> (clause >> e & 1) != 0).toArray());
      }
      return builder.build();
    }
  }

  static LineageBudget unlimited() {
    return new LineageBudget(Long.MAX_VALUE);
  }

  static Solver solver(double epsilon, double delta, long exactWork) {
    return solver(new Precision(epsilon, delta, 1, true, exactWork));
  }

  static Solver solver(Precision precision) {
    return new Solver(precision, unlimited(), () -> {});
  }

  static void add(Lineage.Builder builder, double[] p, int... events) {
    long[] ids = new long[events.length];
    double[] probabilities = new double[events.length];
    for (int i = 0; i < events.length; i++) {
      ids[i] = events[i];
      probabilities[i] = p[events[i]];
    }
    builder.addClause(ids, probabilities, events.length);
  }

  /** Returns up to 14 events, some of them impossible, certain or rare, in up to 25 clauses. */
  static Small small(Random random) {
    double[] p = new double[2 + random.nextInt(13)];
    double scale = random.nextInt(4) == 0 ? 0.3 : 1;
    for (int e = 0; e < p.length; e++) {
      p[e] =
          switch (random.nextInt(30)) {
            case 0 -> 0;
            case 1 -> 1;
            case 2 -> 1e-9;
            default -> scale * random.nextDouble();
          };
    }
    return new Small(p, clauses(random, p.length));
  }

  static int[] clauses(Random random, int events) {
    int[] clauses = new int[1 + random.nextInt(25)];
    int width = 2 + random.nextInt(3);
    for (int c = 0; c < clauses.length; c++) {
      for (int i = random.nextInt(2); i <= width; i++) {
        clauses[c] |= 1 << random.nextInt(events);
      }
    }
    return clauses;
  }

  /** Returns the lineage of R(x), S(x, y), T(y), the smallest query that is not hierarchical. */
  static Lineage entangled(Random random, int side, int derivations, double maxP) {
    double[] p = random.doubles(2L * side + side * side, 0, maxP).toArray();
    Lineage.Builder builder = new Lineage.Builder(unlimited());
    random
        .ints(0, side * side)
        .distinct()
        .limit(derivations)
        .forEach(s -> add(builder, p, s / side, side + s % side, 2 * side + s));
    return builder.build();
  }

  static List<Lineage> entangled(int answers, int side, int derivations, double maxP) {
    Random random = new Random(answers);
    return IntStream.range(0, answers)
        .mapToObj(i -> entangled(random, side, derivations, maxP))
        .toList();
  }
}
