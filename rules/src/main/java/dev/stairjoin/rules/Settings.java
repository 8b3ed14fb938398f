package dev.stairjoin.rules;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.stairjoin.core.Algorithm;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.constraint.Strategy;
import dev.stairjoin.core.lineage.Precision;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.plan.RelOptCluster;
import org.jspecify.annotations.Nullable;

/**
 * What a user can {@code SET}.
 *
 * @param algorithm the algorithm to force, or null to let costs decide
 * @param constraints the strategy to force for aggregation constraints, or null
 * @param memoryLimit the bytes that one ranked join may use for its indexes and buffers
 * @param blockRows M, or 0 to derive it
 * @param scanRows L, or 0 to derive it
 * @param precision how the probabilities of merged rows are computed
 */
public record Settings(
    boolean rewrite,
    @Nullable Algorithm algorithm,
    @Nullable Strategy constraints,
    long memoryLimit,
    int blockRows,
    int scanRows,
    Precision precision) {

  public static final Settings DEFAULT =
      new Settings(
          true,
          null,
          null,
          Runtime.getRuntime().maxMemory() / 2,
          0,
          0,
          new Precision(0.01, 0.01, 0, true, Precision.DEFAULT_EXACT_WORK));

  public static final List<String> NAMES =
      List.of(
          "rewrite",
          "algorithm",
          "constraints",
          "memory_limit",
          "block_rows",
          "scan_rows",
          "epsilon",
          "delta",
          "seed",
          "dependence",
          "exact_work");

  /** Returns the settings in the context of a cluster's planner, or else the defaults. */
  public static Settings of(RelOptCluster cluster) {
    return cluster.getPlanner().getContext().maybeUnwrap(Settings.class).orElse(DEFAULT);
  }

  /** Returns these settings with one changed. Names and values match in any letter case. */
  public Settings with(String name, String value) {
    Text text = new Text(name.toLowerCase(Locale.ROOT), value);
    if (!NAMES.contains(text.name)) {
      throw new StairjoinException(
          "Unknown setting '" + name + "'. The settings are " + String.join(", ", NAMES));
    }
    return new Settings(
        text.sets("rewrite") ? text.bool() : rewrite,
        text.sets("algorithm") ? text.choice(Algorithm.values()) : algorithm,
        text.sets("constraints") ? text.choice(Strategy.values()) : constraints,
        text.sets("memory_limit") ? text.bytes() : memoryLimit,
        text.sets("block_rows") ? text.rows() : blockRows,
        text.sets("scan_rows") ? text.rows() : scanRows,
        new Precision(
            text.sets("epsilon") ? text.fraction() : precision.epsilon(),
            text.sets("delta") ? text.fraction() : precision.delta(),
            text.sets("seed") ? text.whole() : precision.seed(),
            text.sets("dependence") ? text.independent() : precision.independent(),
            text.sets("exact_work") ? text.whole() : precision.exactWork()));
  }

  /** A setting as the user wrote it. */
  private record Text(String name, String value) {
    private static final int MOST_ROWS = 1 << 28;

    boolean sets(String setting) {
      return name.equals(setting);
    }

    boolean bool() {
      if (!is("true") && !is("false")) {
        throw invalid("true or false");
      }
      return is("true");
    }

    <T> @Nullable T choice(T[] choices) {
      for (T choice : choices) {
        if (is(choice.toString())) {
          return choice;
        }
      }
      if (!is("auto")) {
        throw invalid("auto or one of " + Arrays.toString(choices));
      }
      return null;
    }

    int rows() {
      if (is("auto")) {
        return 0;
      }
      Integer rows = Ints.tryParse(value.strip());
      if (rows == null || rows < 1 || rows > MOST_ROWS) {
        throw invalid("auto or a whole number from 1 to " + MOST_ROWS);
      }
      return rows;
    }

    double fraction() {
      Double number = Doubles.tryParse(value.strip());
      if (number == null || !(number > 0 && number < 1)) {
        throw invalid("a number above 0 and below 1");
      }
      return number;
    }

    long whole() {
      Long number = Longs.tryParse(value.strip());
      if (number == null || number < 0) {
        throw invalid("a whole number, 0 or more");
      }
      return number;
    }

    boolean independent() {
      if (!is("independent") && !is("unknown")) {
        throw invalid("independent or unknown");
      }
      return is("independent");
    }

    long bytes() {
      if (is("auto")) {
        return DEFAULT.memoryLimit;
      }
      Matcher size =
          Pattern.compile("(\\d+(?:\\.\\d+)?) *(?:(%)|([KMGT])(?:I?B)?|B)?")
              .matcher(value.strip().toUpperCase(Locale.ROOT));
      double bytes = size.matches() ? Double.parseDouble(size.group(1)) : 0;
      if (bytes > 0 && size.group(2) != null) {
        bytes *= bytes > 100 ? 0 : Runtime.getRuntime().maxMemory() / 100.0;
      } else if (bytes > 0 && size.group(3) != null) {
        bytes *= Math.pow(1024, 1 + "KMGT".indexOf(size.group(3)));
      }
      if (bytes < 1024) {
        throw invalid(
            "auto, a size of at least 1KB such as '512MB', or a share of the heap: '25%'");
      }
      return (long) bytes;
    }

    private boolean is(String word) {
      return value.strip().equalsIgnoreCase(word);
    }

    private StairjoinException invalid(String expected) {
      return new StairjoinException(
          "Invalid value '" + value + "' for setting " + name + ": expected " + expected);
    }
  }
}
