package dev.stairjoin.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.Spool;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code READ_CSV}. What is null is left to detection.
 *
 * @param quote the quote character, or {@link CsvFormat#NO_QUOTE}
 * @param skipLines how many lines precede the first record
 * @param types the declared types, by column name in any letter case
 */
public record CsvOptions(
    @Nullable Character separator,
    @Nullable Character quote,
    @Nullable Boolean header,
    @Nullable Integer skipLines,
    @Nullable Character decimalMark,
    @Nullable Boolean dayFirst,
    Charset encoding,
    @Nullable String nullText,
    Map<String, FieldType> types,
    boolean allText,
    boolean keepBlankRows,
    boolean shortRows)
    implements ReadOptions {
  public static final CsvOptions DEFAULT =
      new CsvOptions(
          null, null, null, null, null, null, UTF_8, null, Map.of(), false, false, false);

  private static final String TYPES = "BIGINT|DOUBLE|BOOLEAN|DATE|TIMESTAMP|VARCHAR";

  public static CsvOptions of(Map<String, String> values) {
    Options given =
        new Options(
            "READ_CSV",
            values,
            "separator",
            "quote",
            "header",
            "skip_lines",
            "decimal_mark",
            "date_order",
            "encoding",
            "null_text",
            "types",
            "all_text",
            "keep_blank_rows",
            "short_rows");
    Character separator = given.delimiter("separator");
    Character quote =
        "".equals(given.text("quote"))
            ? Character.valueOf(CsvFormat.NO_QUOTE)
            : given.delimiter("quote");
    if (separator != null && separator == (quote == null ? '"' : quote)) {
      throw given.invalid("separator", "a character other than the quote");
    }
    String mark = given.choice("decimal_mark", ".", ",");
    String order = given.choice("date_order", "DMY", "MDY");
    return new CsvOptions(
        separator,
        quote,
        given.flag("header"),
        skipLines(given),
        mark == null ? null : mark.charAt(0),
        order == null ? null : order.equals("DMY"),
        encoding(given),
        given.text("null_text"),
        types(given),
        given.isOn("all_text"),
        given.isOn("keep_blank_rows"),
        given.isOn("short_rows"));
  }

  @Override
  public LoadedTable load(DataFile file, Progress progress, Spool spool) {
    return CsvLoader.load(file, name -> true, progress, spool);
  }

  @Override
  public ReadOptions skimming(@Nullable Set<String> likely) {
    return likely == null ? this : new CsvSkim(this, likely);
  }

  boolean hasHeader() {
    return !Boolean.FALSE.equals(header);
  }

  /** Returns whether the user left a reading open. */
  boolean allows(Reading reading) {
    return switch (reading) {
      case DECIMAL_POINT -> decimalMark == null || decimalMark == '.';
      case DECIMAL_COMMA -> decimalMark == null || decimalMark == ',';
      case DAY_FIRST -> dayFirst == null || dayFirst;
      case MONTH_FIRST -> dayFirst == null || !dayFirst;
      case BOOLEAN, TEXT -> true;
    };
  }

  @Nullable FieldType typeOf(String column) {
    return types.getOrDefault(column, allText ? FieldType.VARCHAR : null);
  }

  private static @Nullable Integer skipLines(Options given) {
    String text = given.text("skip_lines");
    Integer lines = text == null ? null : Ints.tryParse(text);
    if (text != null && (lines == null || lines < 0 || lines > Sniffer.HEAD_BYTES)) {
      throw given.invalid("skip_lines", "a whole number from 0 to " + Sniffer.HEAD_BYTES);
    }
    return lines;
  }

  private static Charset encoding(Options given) {
    String name = given.text("encoding");
    try {
      return name == null ? UTF_8 : Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw given.invalid("encoding", "the name of a character set, such as 'windows-1252'");
    }
  }

  private static Map<String, FieldType> types(Options given) {
    Map<String, FieldType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    String list = given.text("types");
    if (list == null) {
      return Map.of();
    }
    Matcher item =
        Pattern.compile("(?i)\\G *+(?:\"([^\"]++)\"|([^,\"]+?)) ++(" + TYPES + ") *+(?:,|$)")
            .matcher(list.replace('\n', ' '));
    int end = 0;
    for (; item.find(); end = item.end()) {
      String column = item.group(item.group(1) == null ? 2 : 1);
      if (types.put(column, FieldType.valueOf(item.group(3).toUpperCase(Locale.ROOT))) != null) {
        throw new StairjoinException("The option types names the column '" + column + "' twice");
      }
    }
    if (end < list.length() || end == 0) {
      throw given.invalid(
          "types", "a list such as 'id VARCHAR, price DOUBLE', of " + TYPES.replace("|", ", "));
    }
    return Collections.unmodifiableMap(types);
  }
}
