package dev.stairjoin.it.differential;

import dev.stairjoin.it.Database;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Draws queries. It asks DuckDB how large a join is, and for scores that make telling thresholds.
 */
final class Queries {
  private static final Pattern BRACED = Pattern.compile("\\{([^}]*)}");

  private final Dice dice;
  private final Tables tables;
  private final Database duckDb;

  /** How a query says what it wants. */
  private enum Form {
    PLAIN,
    CONFIDENCE,
    CONFIDENCE_BY
  }

  Queries(Dice dice, Tables tables, Database duckDb) {
    this.dice = dice;
    this.tables = tables;
    this.duckDb = duckDb;
  }

  Query next() throws SQLException {
    while (true) {
      Form form =
          dice.percent(68) ? Form.PLAIN : dice.percent(75) ? Form.CONFIDENCE : Form.CONFIDENCE_BY;
      Joins joins = new Joins(dice, tables, form != Form.PLAIN);
      int most = tables.large ? 600_000 : 2000;
      String count =
          "SELECT COUNT(*) FROM (SELECT 1 %s LIMIT %d)".formatted(joins.sql(List.of()), most);
      int size = ((Number) duckDb.query(inline(count)).get(0).get(0)).intValue();
      if (size < most && (size > 0 || dice.percent(15))) {
        Scoring score =
            form == Form.CONFIDENCE
                ? Scoring.confidence(joins)
                : Scoring.random(dice, tables, joins);
        return new Draft(form, joins, score, size).finish();
      }
    }
  }

  private static String inline(String sql) {
    return BRACED.matcher(sql).replaceAll("$1");
  }

  /** One query, written for both engines side by side. */
  private final class Draft {
    private final Form form;
    private final Joins joins;
    private final Scoring score;
    private final int size;
    private final boolean descending;
    private final List<String> keys = new ArrayList<>();
    private final List<String> ourConjuncts = new ArrayList<>();
    private final List<String> theirConjuncts = new ArrayList<>();
    private String clauses = "";
    private String ourTail = "";
    private String theirTail = "";

    Draft(Form form, Joins joins, Scoring score, int size) {
      this.form = form;
      this.joins = joins;
      this.score = score;
      this.size = size;
      descending = form != Form.PLAIN || dice.percent(70);
    }

    Query finish() throws SQLException {
      if (form == Form.CONFIDENCE_BY) {
        clauses = "\nCONFIDENCE BY " + score.sql();
      }
      boolean threshold = dice.percent(35) && addThreshold();
      if (!threshold || dice.percent(45)) {
        addOrder(threshold);
      }
      String ours = select(form == Form.PLAIN ? score.sql() : "CONF()") + joins.sql(ourConjuncts);
      if (form == Form.PLAIN && dice.percent(15)) {
        ours = dice.pick("SELECT * FROM (%s) q", "WITH q AS (%s) SELECT * FROM q").formatted(ours);
      }
      List<Object> parameters = new ArrayList<>();
      boolean prepared = dice.percent(30);
      String sql =
          BRACED
              .matcher(ours + clauses + ourTail)
              .replaceAll(
                  match -> prepared ? parameter(match.group(1), parameters) : match.group(1));
      String unlimited = inline(select(score.sql()) + joins.sql(theirConjuncts));
      return new Query(
          sql, parameters, unlimited, inline(theirTail), keys.size() + 1, score.portable());
    }

    private String parameter(String literal, List<Object> parameters) {
      if (literal.matches("-?\\d{1,9}")) {
        parameters.add(Integer.valueOf(literal));
      } else {
        parameters.add(
            literal.matches(".*[eE].*") ? Double.valueOf(literal) : new BigDecimal(literal));
      }
      return "?";
    }

    private String select(String scoreSql) {
      List<String> items = new ArrayList<>(List.of(scoreSql + " AS k0"));
      keys.forEach(key -> items.add(key + " AS k" + items.size()));
      joins.aliases.forEach(alias -> items.add(alias + ".id AS i" + alias.substring(1)));
      return "SELECT " + String.join(", ", items);
    }

    /** Puts the threshold on the score of a result, unless the engines may round that apart. */
    private boolean addThreshold() throws SQLException {
      String finite = "isfinite(CAST(%s AS DOUBLE))".formatted(score.sql());
      String sample =
          "SELECT %s %s ORDER BY 1 %s LIMIT 1 OFFSET %d"
              .formatted(score.sql(), joins.sql(List.of(finite)), descending ? "DESC" : "", rank());
      List<List<Object>> rows = duckDb.query(inline(sample));
      if (rows.isEmpty()) {
        return false;
      }
      Number found = (Number) rows.get(0).get(0);
      Number value = score.portable() ? found : (Number) (found.doubleValue() * 1.000137 - 7.1e-5);
      if (form == Form.CONFIDENCE_BY && Math.abs(value.doubleValue()) > 1e300) {
        return false;
      }
      String bound =
          "{" + Tables.literal(value instanceof Double d ? (Object) (d + 0.0) : value) + "}";
      if (form == Form.PLAIN) {
        String comparison = (descending ? " >" : " <") + dice.pick(" ", "= ");
        ourConjuncts.add(score.sql() + comparison + bound);
        theirConjuncts.add(score.sql() + comparison + bound);
      } else {
        clauses += "\nCONFIDENCE THRESHOLD " + bound;
        double forgiven = value.doubleValue() - Math.abs(value.doubleValue()) * 1e-14;
        theirConjuncts.add(score.sql() + " >= " + Tables.literal(forgiven));
      }
      theirConjuncts.add("NOT isnan(CAST(%s AS DOUBLE))".formatted(score.sql()));
      return true;
    }

    /** A number of results: mostly a few, and in large tables sometimes many pages. */
    private int rank() {
      int most = tables.large ? dice.pick(10, 100, 3000, 20_000) : dice.pick(3, 10, 100);
      return dice.below(Math.min(most, size + 1));
    }

    private void addOrder(boolean threshold) {
      String further = "";
      for (int i = dice.pick(0, 0, 0, 1, 1, 2, 3); i > 0; i--) {
        String column =
            dice.pick("id", "id", "cost", "word", "born", "tenths", "big", "price", "cost + 1");
        keys.add(dice.pick(joins.aliases) + "." + column);
        further += ", k" + keys.size() + dice.pick("", " DESC") + nulls();
      }
      boolean limited = dice.percent(80) || (size > 40_000 && !threshold);
      String limit = limited ? "{" + (rank() + (dice.percent(4) ? 0 : 1)) + "}" : "";
      String offset = dice.percent(25) ? " OFFSET {" + rank() + "}" : "";
      String cut = (limited ? " LIMIT " + limit : "") + offset;
      if (form == Form.PLAIN) {
        theirTail = "\nORDER BY k0" + (descending ? " DESC" : "") + nulls() + further + cut;
        ourTail = theirTail;
        return;
      }
      theirTail = "\nORDER BY k0 DESC NULLS LAST" + further + cut;
      if (limited && offset.isEmpty() && dice.percent(70)) {
        ourTail = "\nTOP-K " + limit + (further.isEmpty() ? "" : " ORDER BY CONF" + further);
      } else {
        ourTail = "\nORDER BY CONF()" + further + cut;
      }
    }

    /** Both engines put NULL last by default. */
    private String nulls() {
      return dice.pick("", "", " NULLS FIRST", " NULLS LAST");
    }
  }
}
