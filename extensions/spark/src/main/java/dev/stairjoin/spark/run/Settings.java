package dev.stairjoin.spark.run;

import com.google.common.primitives.Longs;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.internal.SQLConf;

/**
 * The session's {@code spark.stairjoin} settings when a query was planned.
 *
 * @param maxLimit the greatest k, since the best k rows pass through the driver
 * @param pilotRows the depth of the first round, or 0 to derive it from k and the inputs' sizes
 * @param taskMemory the most bytes of rows that the operator holds in one task
 */
record Settings(int maxLimit, long pilotRows, long taskMemory) {
  private static final String PREFIX = "spark.stairjoin.";

  /** Arrays of a few times k must be possible. */
  private static final int GREATEST_LIMIT = 1 << 28;

  static boolean isEnabled(SQLConf conf) {
    String value = text(conf, "enabled", "true");
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw invalid("enabled", "true or false", value);
    }
    return Boolean.parseBoolean(value);
  }

  static Settings of(SQLConf conf) {
    return new Settings(
        (int) Math.min(GREATEST_LIMIT, count(conf, "maxLimit", "100000")),
        count(conf, "pilotRows", "0"),
        bytes(conf, "taskMemory", "128m"));
  }

  private static long count(SQLConf conf, String name, String otherwise) {
    String value = text(conf, name, otherwise);
    Long count = Longs.tryParse(value);
    if (count == null || count < 0) {
      throw invalid(name, "a whole number, 0 or more", value);
    }
    return count;
  }

  private static long bytes(SQLConf conf, String name, String otherwise) {
    String value = text(conf, name, otherwise);
    try {
      return JavaUtils.byteStringAsBytes(value);
    } catch (IllegalArgumentException e) {
      throw invalid(name, "a size such as 128m", value);
    }
  }

  private static String text(SQLConf conf, String name, String otherwise) {
    return conf.getConfString(PREFIX + name, otherwise).strip();
  }

  private static IllegalArgumentException invalid(String name, String expected, String value) {
    return new IllegalArgumentException(
        "%s%s must be %s, but is '%s'".formatted(PREFIX, name, expected, value));
  }
}
