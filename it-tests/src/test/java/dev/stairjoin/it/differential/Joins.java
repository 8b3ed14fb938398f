package dev.stairjoin.it.differential;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A random FROM and WHERE, over inputs named a0, a1 and so on. */
final class Joins {
  private static final String[] COMPARISONS = {"<", "<=", "<=", "=", ">=", ">"};

  /** The aliases of the uncertain inputs, in FROM order. */
  final List<String> scored = new ArrayList<>();

  final List<String> aliases = new ArrayList<>();
  final List<String> conjuncts = new ArrayList<>();
  final boolean outer;
  private final StringBuilder from = new StringBuilder();
  private final Dice dice;
  private final Tables tables;
  private final boolean lineage;

  /** With {@code lineage}, every input keeps the identity of its rows. */
  Joins(Dice dice, Tables tables, boolean lineage) {
    this.dice = dice;
    this.tables = tables;
    this.lineage = lineage;
    int count = dice.pick(1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, tables.large ? 4 : 5 + dice.below(4));
    outer = count > 1 && count < 5 && dice.percent(25);
    String shape = dice.pick("chain", "star", "tree");
    for (int i = 0; i < count; i++) {
      String alias = "a" + i;
      // Past four inputs the aliases of a self-join can share rows in very many ways.
      boolean certain = (i > 0 && dice.percent(12)) || (lineage && scored.size() == 4);
      String input = input(certain, count) + " " + alias;
      if (i == 0) {
        from.append(input);
      } else {
        int parent = shape.equals("chain") ? i - 1 : shape.equals("star") ? 0 : dice.below(i);
        join(input, "a" + parent, alias, count);
      }
      aliases.add(alias);
      if (!certain) {
        scored.add(alias);
      }
    }
    if (count > 2 && dice.percent(20)) {
      conjuncts.add("MOD(a0.k, 2) = MOD(a%d.k, 2)".formatted(count - 1));
    }
    for (int i = dice.pick(0, 0, 0, 1, 1, 2); i > 0; i--) {
      conjuncts.add(
          dice.percent(60) ? filter(dice.pick(aliases)) : theta(dice.pick(aliases), "a0"));
    }
    for (int i = dice.pick(0, 0, 0, 0, 1, 1, 2, 3); i > 0; i--) {
      conjuncts.add(constraint());
    }
  }

  /** The text from FROM on, with any further conjuncts. */
  String sql(List<String> more) {
    String where = Stream.concat(conjuncts.stream(), more.stream()).collect(joining("\n  AND "));
    return "\nFROM " + from + (where.isEmpty() ? "" : "\nWHERE " + where);
  }

  private String input(boolean certain, int count) {
    int table = certain ? Tables.UNCERTAIN : dice.below(Tables.UNCERTAIN);
    int kind = dice.below(count > 4 ? 60 : 24);
    if (kind < 2) {
      return "v" + table;
    }
    if (kind < 4) {
      return "(SELECT * FROM t%d x WHERE %s)".formatted(table, filter("x"));
    }
    if (kind < 6 && !certain) {
      return "(SELECT * FROM t%d UNION ALL SELECT * FROM v%d)"
          .formatted(table, dice.below(Tables.UNCERTAIN));
    }
    if (kind == 6) {
      return "(SELECT * FROM t%d ORDER BY cost DESC, id LIMIT %d)"
          .formatted(table, tables.size() / 2);
    }
    if (kind == 7 && !lineage && tables.flavor != Tables.Flavor.SPECIAL) {
      String maxima =
          Stream.of("id big word tenths hundredths born approx cost price s".split(" "))
              .map(column -> "MAX(%s) AS %<s".formatted(column))
              .collect(joining(", "));
      return "(SELECT k, %s FROM t%d GROUP BY k)".formatted(maxima, table);
    }
    return "t" + table;
  }

  private void join(String input, String parent, String alias, int count) {
    boolean hashed = tables.large || count > 3 || dice.percent(85);
    String on = hashed ? equality(parent, alias) : theta(parent, alias);
    if (dice.percent(12)) {
      on += " AND " + (dice.percent(50) ? theta(parent, alias) : filter(dice.pick(parent, alias)));
    }
    String kind = outer ? dice.pick("", "LEFT ", "LEFT ", "RIGHT ", "FULL ") : "";
    from.append("\n  %sJOIN %s ON %s".formatted(kind, input, on));
  }

  private String equality(String a, String b) {
    return dice.pick(
            "@.k = #.k",
            "@.k = #.k",
            "#.k = @.k",
            "@.k = #.big",
            "@.big = #.big",
            "@.word = #.word",
            "@.tenths = #.tenths",
            "@.tenths = #.hundredths",
            "@.k = #.hundredths",
            "@.born = #.born",
            "@.approx = #.approx",
            "@.k = #.approx",
            "@.k + 1 = #.k",
            "UPPER(@.word) = UPPER(#.word)",
            "COALESCE(@.k, -1) = #.k",
            "@.k = #.k AND @.word = #.word",
            "@.born = #.born AND MOD(@.id, 2) = MOD(#.id, 2)")
        .replace("@", a)
        .replace("#", b);
  }

  private String theta(String a, String b) {
    return dice.pick(
            "@.id <> #.id",
            "@.id <= #.id",
            "@.cost < #.cost + 3",
            "ABS(@.price - #.price) < 9",
            "@.word >= #.word",
            "(@.k = #.k OR @.cost > #.cost)",
            "MOD(@.id + #.id, 3) <> 0")
        .replace("@", a)
        .replace("#", b);
  }

  private String filter(String alias) {
    return dice.pick(
            "@.cost > 4",
            "@.s > 0",
            "@.s IS NOT NULL",
            "@.word LIKE 'w%'",
            "@.price BETWEEN 3 AND 25",
            "(@.k IS NULL OR @.k NOT IN (1, 3))",
            "MOD(@.id, 4) = 0")
        // DuckDB holds NaN to be greater than any number.
        .replace("@.s > 0", tables.flavor == Tables.Flavor.SPECIAL ? "@.s < 2" : "@.s > 0")
        .replace("@", alias);
  }

  /** A bound on an aggregate of the costs of some inputs. Braces mark what may be a parameter. */
  private String constraint() {
    boolean whole = dice.percent(65);
    List<String> costs =
        aliases.stream()
            .filter(alias -> alias.equals("a0") || dice.percent(85))
            .map(alias -> alias + (whole ? ".cost" : ".price"))
            .toList();
    String sum = String.join(" + ", costs);
    String list = String.join(", ", costs) + (costs.size() == 1 ? ", 14" : "");
    int typical = 13 * costs.size();
    String value = sum;
    switch (dice.below(7)) {
      case 0 -> {
        value = "LEAST(" + list + ")";
        typical = 8;
      }
      case 1 -> {
        value = "GREATEST(" + list + ")";
        typical = 20;
      }
      case 2 -> {
        value = "(%s) / %de0".formatted(sum, costs.size());
        typical = 13;
      }
      case 3 -> value = "2 * " + String.join(dice.pick(" + ", " - ", " + 3 * "), costs);
      default -> {}
    }
    int bound = typical - 8 + dice.below(17);
    return dice.percent(15)
        ? "%s BETWEEN {%d} AND {%d}".formatted(value, bound - 6, bound + 4)
        : "%s %s {%d}".formatted(value, dice.pick(COMPARISONS), bound);
  }
}
