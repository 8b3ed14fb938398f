package dev.stairjoin.it.differential;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Random tables with the same columns: t0, t1 and t2, which are uncertain, and the certain t3. Ids
 * are unique across all four. The columns k, big, word, tenths, hundredths, born and approx are
 * keys.
 */
final class Tables {
  static final int UNCERTAIN = 3;
  private static final List<String> TYPES =
      List.of("DOUBLE", "DOUBLE", "DOUBLE", "DECIMAL(4, 2)", "INTEGER", "BIGINT", "REAL");
  private static final List<String> SPECIALS =
      List.of("NaN", "Infinity", "-Infinity", "-0.0", "1e308", "-1e308", "4.9e-324");

  /** What the scores are like. */
  enum Flavor {
    POSITIVE,
    ZEROS,
    NULLS,
    SIGNED,
    NEGATIVE,
    /** DOUBLE, with NaN, infinities and values that overflow. */
    SPECIAL
  }

  final Flavor flavor;
  final boolean large;
  private final Dice dice;
  private final int size;
  private final int keys;
  private final int levels;
  private final boolean correlated;
  private final List<String> scoreTypes = new ArrayList<>();
  private final List<String> ours = new ArrayList<>();
  private final List<String> theirs = new ArrayList<>();

  /** Tables of up to {@code size} rows. Large ones are written to files in the folder. */
  Tables(Dice dice, int size, Path folder) throws IOException {
    this.dice = dice;
    this.size = size;
    large = size > 1000;
    flavor = dice.percent(30) ? Flavor.POSITIVE : dice.pick(Flavor.values());
    keys = Math.max(1, size / dice.pick(1, 2, 3, 5));
    levels = large ? dice.pick(4, 100, 1_000_000, 1_000_000) : dice.pick(2, 4, 10, 100);
    correlated = dice.percent(25);
    boolean mixed = dice.percent(20);
    for (int table = 0; table <= UNCERTAIN; table++) {
      // Among many results, REAL would round some across a threshold in one engine only.
      String type = dice.pick(TYPES.subList(0, TYPES.size() - (large ? 1 : 0)));
      scoreTypes.add(
          flavor == Flavor.SPECIAL ? "DOUBLE" : mixed || table == 0 ? type : scoreTypes.get(0));
      create(table, folder);
    }
  }

  int size() {
    return size;
  }

  boolean hasScoreType(String type) {
    return scoreTypes.contains(type);
  }

  boolean hasMixedScoreTypes() {
    return new HashSet<>(scoreTypes).size() > 1;
  }

  /** The statements that make the tables in Stairjoin, once it is opened on the folder. */
  List<String> forStairjoin() {
    return ours;
  }

  List<String> forDuckDb() {
    return theirs;
  }

  private void create(int table, Path folder) throws IOException {
    Map<String, String> columns = new LinkedHashMap<>();
    columns.put("id", "INTEGER");
    columns.put("k", "INTEGER");
    columns.put("big", "BIGINT");
    columns.put("word", "VARCHAR");
    columns.put("tenths", "DECIMAL(9, 1)");
    columns.put("hundredths", "DECIMAL(10, 2)");
    columns.put("born", "DATE");
    columns.put("approx", "DOUBLE");
    columns.put("cost", "INTEGER");
    columns.put("price", "DOUBLE");
    columns.put("s", scoreTypes.get(table));
    columns.put(table < UNCERTAIN ? "conf" : "other", "DOUBLE");
    both("CREATE TABLE t%d (%s)".formatted(table, each(columns, "%s %s")));
    int count =
        dice.percent(large ? 0 : 4) ? 0 : dice.percent(60) ? size : size / 4 + dice.below(size / 2);
    List<List<Object>> rows = IntStream.range(0, count).mapToObj(i -> row(table, i)).toList();
    if (large) {
      Path file = folder.resolve("file" + table + ".csv");
      Stream<String> lines =
          rows.stream()
              .map(r -> r.stream().map(v -> Objects.toString(v, "")).collect(joining(",")));
      Files.write(file, Stream.concat(Stream.of(each(columns, "%s")), lines).toList());
      ours.add(
          "INSERT INTO t%d SELECT %s FROM file%1$d"
              .formatted(table, each(columns, "CAST(%s AS %s)")));
      theirs.add("COPY t%d FROM '%s' (HEADER)".formatted(table, file));
    } else if (count > 0) {
      String values = rows.stream().map(Tables::literals).collect(joining(",\n  "));
      both("INSERT INTO t%d VALUES\n  %s".formatted(table, values));
    }
    both("CREATE VIEW v%d AS SELECT * FROM t%1$d WHERE MOD(id, 5) <> 1".formatted(table));
  }

  private void both(String statement) {
    ours.add(statement);
    theirs.add(statement);
  }

  private static String each(Map<String, String> columns, String format) {
    return columns.entrySet().stream()
        .map(column -> format.formatted(column.getKey(), column.getValue()))
        .collect(joining(","));
  }

  /** If correlated, costs rise with scores, and the best rows of neighbouring tables never join. */
  private List<Object> row(int table, int index) {
    int key = key();
    double place = (key + 0.5) / keys;
    int level =
        correlated ? (int) (levels * (table % 2 == 0 ? place : 1 - place)) : dice.below(levels);
    double unit = (level + (flavor == Flavor.POSITIVE ? 1.0 : 0.0)) / levels;
    int cost = correlated ? (int) (20 * unit) + dice.below(8) : dice.below(28);
    int tenths = key();
    return Arrays.asList(
        table * 1_000_000 + index,
        orNull(key),
        orNull(dice.percent(10) ? (long) key << 33 : (long) key),
        orNull((key % 3 == 0 ? "w" : key % 3 == 1 ? "W" : "é") + key / 3),
        orNull(BigDecimal.valueOf(5L * tenths, 1)),
        orNull(BigDecimal.valueOf(50L * key, 2)),
        orNull(LocalDate.ofEpochDay(key)),
        orNull(key() / 2.0),
        orNull(flavor == Flavor.SIGNED ? cost - 9 : cost),
        orNull(dice.below(300) / 10.0 - (flavor == Flavor.NEGATIVE ? 10 : 0)),
        score(scoreTypes.get(table), unit),
        flavor == Flavor.NULLS && dice.percent(20) ? null : unit);
  }

  private int key() {
    return dice.below(size) < Math.cbrt(size) / 2 ? 0 : dice.below(keys);
  }

  private Object orNull(Object value) {
    return flavor != Flavor.POSITIVE && dice.percent(5) ? null : value;
  }

  private Object score(String type, double unit) {
    if (flavor != Flavor.POSITIVE
        && flavor != Flavor.ZEROS
        && dice.percent(flavor == Flavor.NULLS ? 20 : 2)) {
      return null;
    }
    if (flavor == Flavor.SPECIAL && dice.below(size) < 3) {
      return Double.valueOf(dice.pick(SPECIALS));
    }
    double value =
        flavor == Flavor.SIGNED ? 2 * unit - 1 : flavor == Flavor.NEGATIVE ? -unit : unit;
    return switch (type) {
      case "INTEGER", "BIGINT" -> Long.valueOf((long) Math.ceil(value * (large ? 100 : 9)));
      case "DOUBLE", "REAL" -> Double.valueOf(value);
      default -> BigDecimal.valueOf(value).setScale(2, RoundingMode.CEILING);
    };
  }

  private static String literals(List<Object> row) {
    return row.stream().map(Tables::literal).collect(joining(", ", "(", ")"));
  }

  static String literal(Object value) {
    if (value instanceof Double number) {
      String text = number.toString();
      return !Double.isFinite(number) || text.equals("-0.0")
          ? "CAST('" + text + "' AS DOUBLE)"
          : text.contains("E") ? text : text + "e0";
    }
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    if (value instanceof LocalDate) {
      return "DATE '" + value + "'";
    }
    return value instanceof String ? "'" + value + "'" : Objects.toString(value, "NULL");
  }
}
