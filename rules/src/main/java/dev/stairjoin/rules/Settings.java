package dev.stairjoin.rules;

import com.google.common.primitives.Ints;
import dev.stairjoin.core.Algorithm;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.constraint.Strategy;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a user can {@code SET}.
 *
 * @param algorithm the algorithm to force, or null to let costs decide
 * @param constraints the strategy to force for aggregation constraints, or null
 * @param memoryLimit the bytes that one ranked join may use for its indexes and buffers
 * @param blockRows M, or 0 to derive it
 * @param scanRows L, or 0 to derive it
 */
public record Settings(
    boolean rewrite,
    @Nullable Algorithm algorithm,
    @Nullable Strategy constraints,
    long memoryLimit,
    int blockRows,
    int scanRows) {

  public static final Settings DEFAULT =
      new Settings(true, null, null, Runtime.getRuntime().maxMemory() / 2, 0, 0);

  public static final List<String> NAMES =
      List.of("rewrite", "algorithm", "constraints", "memory_limit", "block_rows", "scan_rows");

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
        text.sets("scan_rows") ? text.rows() : scanRows);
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
