package dev.stairjoin.sql.parser;

import dev.stairjoin.sql.ClauseValues;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Common misspellings of the clauses, with the advice for each. */
final class NearMisses {
  private static final String TOP_K =
      "Write TOP-K 10 at the end of the query, before any LIMIT: SELECT ... FROM ... TOP-K 10";
  private static final String THRESHOLD =
      "Write CONFIDENCE THRESHOLD 0.5, with a number or ?, at the end of the query, before any LIMIT";
  private static final String COUNT = "Write a number or ?: " + ClauseValues.COUNT_RULE;

  private record Miss(Pattern pattern, String hint) {
    Miss(String regex, String hint) {
      this(Pattern.compile(regex), hint);
    }
  }

  private static final List<Miss> MISSES =
      List.of(
          new Miss(
              " (\\^ TOP|TOP \\^) - K( - #| NULL| *$)",
              "Write TOP-K 10 or TOP-K ?: " + ClauseValues.COUNT_RULE),
          new Miss(
              " (LIMIT|OFFSET|FETCH FIRST|FETCH NEXT) \\^| \\^ (LIMIT|OFFSET) (-|NULL)", COUNT),
          new Miss(" \\^ TOP(_?K)?\\b| TOP(_?K)?( - K| K)? \\^| TOP - (K )?# \\^", TOP_K),
          new Miss(
              " \\^ CONFIDENCE BY| CONFIDENCE BY \\^",
              "Write CONFIDENCE BY expression at the end of the query, before any LIMIT"),
          new Miss(
              " (\\^ CONF(IDENCE)?|CONF(IDENCE)? \\^) (THRESHOLD|#|[>=]+ #)| (\\^ THRESHOLD|THRESHOLD \\^) (#|[>=]+ #)"
                  + "| CONFIDENCE THRESHOLD( #)? \\^| \\^ WITH CONFIDENCE",
              THRESHOLD),
          new Miss(" \\^ SHOW| SHOW \\^", "The only SHOW statement is SHOW TABLES"),
          new Miss(" \\^ ;", "Send one statement at a time"));

  private NearMisses() {}

  /**
   * Returns advice, if there is any.
   *
   * @param context the tokens around an error in upper case, each after a space, with {@code #} for
   *     a number or parameter and {@code ^} before the token that the parser refused
   */
  static @Nullable String hint(String context) {
    return MISSES.stream()
        .filter(miss -> miss.pattern.matcher(context).find())
        .map(Miss::hint)
        .findFirst()
        .orElse(null);
  }
}
