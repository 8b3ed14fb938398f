package dev.stairjoin.it.differential;

import static java.util.stream.Collectors.joining;

import dev.stairjoin.it.differential.Tables.Flavor;
import java.util.ArrayList;
import java.util.List;

/**
 * A score over some inputs.
 *
 * @param portable whether DuckDB computes the very same values
 */
record Scoring(String sql, boolean portable) {
  /** What CONF() must equal: a missing row counts as 1, and so does a row that was used before. */
  static Scoring confidence(Joins joins) {
    List<String> factors = new ArrayList<>();
    for (String alias : joins.scored) {
      String repeats =
          joins.scored.subList(0, factors.size()).stream()
              .map(earlier -> " OR %s.id = %s.id".formatted(alias, earlier))
              .collect(joining());
      factors.add(
          "CASE WHEN %1$s.id IS NULL%2$s THEN 1e0 ELSE %1$s.conf END".formatted(alias, repeats));
    }
    return new Scoring(String.join(" * ", factors), true);
  }

  static Scoring random(Dice dice, Tables tables, Joins joins) {
    boolean special = tables.flavor == Flavor.SPECIAL;
    boolean signed = special || tables.flavor == Flavor.SIGNED || tables.flavor == Flavor.NEGATIVE;
    List<String> terms = new ArrayList<>();
    for (String alias : joins.scored) {
      String term = alias + ".s";
      if (dice.percent(joins.outer ? 80 : 8)) {
        term = "COALESCE(%s, %s)".formatted(term, dice.pick("0", "0", "1"));
      }
      if (dice.percent(15)) {
        term =
            dice.pick(
                    signed
                        ? List.of("(2 * @)", "(1 - @)", "ABS(@)", "(@ * @)")
                        : List.of(
                            "SQRT(@)",
                            "LN(@ + 1)",
                            "EXP(@ / 50e0)",
                            "POWER(@, 2)",
                            "(1 - @)",
                            "(1e0 / (@ + 1))"))
                .replace("@", term);
      }
      terms.add(term);
    }
    String score = combine(dice, terms, tables);
    boolean portable = !tables.hasScoreType("REAL") && !score.matches(".*(LN|EXP|POWER)\\(.*");
    if (portable && !special && dice.percent(25)) {
      // A step function is safe only over values on which the engines agree.
      score =
          dice.pick(
                  "ROUND(4e0 * (@))",
                  "FLOOR(4e0 * (@))",
                  "CEIL(@)",
                  "CAST(@ AS DOUBLE)",
                  "-(@)",
                  "3 - 2 * (@)",
                  "ABS(@)",
                  "SQRT(ABS(@))")
              .replace("@", score);
    } else if (!signed && !score.contains("-") && dice.percent(12)) {
      score =
          dice.pick("SQRT(@)", "LN(1 + @)", "LOG10(2 + @)", "EXP(-1e-9 * (@))").replace("@", score);
      portable = false;
    }
    return new Scoring(score, portable);
  }

  private static String combine(Dice dice, List<String> terms, Tables tables) {
    String sum = String.join(" + ", terms);
    String first = terms.get(0);
    String last = terms.get(terms.size() - 1);
    String list = String.join(", ", terms) + (terms.size() == 1 ? ", 0.5" : "");
    // Long products of exact numbers overflow, and the engines differ on LEAST of a NaN.
    boolean narrow = terms.size() <= (tables.hasMixedScoreTypes() || tables.large ? 2 : 4);
    String product = (narrow ? "" : "1e0 * ") + String.join(" * ", terms);
    if (tables.flavor == Flavor.SPECIAL) {
      return dice.pick(sum, product, String.join(" - ", terms), last);
    }
    return switch (dice.below(16)) {
      case 0, 1, 2, 3 -> product;
      case 4 -> "LEAST(" + list + ")";
      case 5 -> "GREATEST(" + list + ")";
      case 6 -> "(%s) / %de0".formatted(sum, terms.size());
      case 7 -> "0.7 * " + String.join(" + 0.3 * ", terms);
      case 8 -> "3e-1 * " + String.join(" - 2 * ", terms);
      case 9 -> String.join(" - ", terms);
      case 10 -> dice.pick("(%s) * %s", "(%s) / (2e2 + ABS(%s))").formatted(sum, last);
      case 11 ->
          dice.pick(last, sum + " + a0.cost", "1 - (1 - %s) * (1 - %s)".formatted(first, last));
      case 12 -> "CASE WHEN a0.cost > 9 THEN %s ELSE %s END".formatted(sum, last);
      default -> sum;
    };
  }
}
