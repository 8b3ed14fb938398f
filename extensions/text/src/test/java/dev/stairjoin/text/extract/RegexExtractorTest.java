package dev.stairjoin.text.extract;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.text.corpus.Document;
import dev.stairjoin.text.corpus.Search;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegexExtractorTest {
  private static final String RUNAWAY = "(?<a>(.*a){12})b";

  @Test
  void namedGroupsAreTheFields() {
    Extractor extractor = new RegexExtractor("(?<b>x)(?<a>y)?[(?<c>)]?\\Q(?<d>)\\E?|<e>");
    assertThat(extractor.fields(), contains("b", "a"));
    assertThat(
        new RegexExtractor("(?<b>x)(?<a>y)?!").extract(new Document("1", "xy! x!")),
        contains(
            new Tuple(List.of("x", "y"), null, "xy!"),
            new Tuple(Arrays.asList("x", null), null, "x!")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      textBlock =
          """
          Envoy (?<n>[A-Z]\\w+) -> "envoy "
          [Ee]nvoys? (?<n>\\w+) -> ("envoys " OR "envoy ")
          (?<n>\\d+) (?:kg|tons) of -> (" kg of" OR " tons of")
          (?i)from (?<n>.+) to\\b -> ("from " AND " to")
          (?<n>\\w+)(?= said)(?! no) -> " said"
          (?<n>big)*ship|(?:sea){0,2}boat -> ("ship" OR "boat")
          \\Q1+1\\E(?<n>.) -> "1+1"
          ship|(?<n>\\d+) -> ()
          (?x) a (?<n>b) # c -> ()
          """)
  void literalsThatEveryMatchHas(String regex, String required) {
    assertThat(new RegexExtractor(regex).required().toString(), is(required));
  }

  @Test
  void noMatchIsEverRuledOut() {
    String[] syntax =
        ("a a a b b A 1 \u017f k ~ ~ - ] } . ^ $ | | ( ( ) ) ) (?: (?i) (?iu) (?i: (?x) (?= (?! (?<= (?<!"
                + " (?> ? ? * + +? {0} {2} {0,1} {1,} [ab] [^a] []a] [a[b]] [a&&[^b]] [ [\\]] \\b \\B \\d"
                + " \\w \\s \\1 \\x61 \\x{62} \\u0061 \\0141 \\cA \\pL \\p{Lu} \\Q \\E \\. \\\\ \\- #")
            .split(" ");
    String[] letters = "a a a b b A B 1 s S \u212a ~ ~ - ] . \\ #".split(" ");
    Random random = new Random(1);
    int checked = 0;
    for (int trial = 0; trial < 40_000; trial++) {
      String regex = pick(syntax, 1 + random.nextInt(7), random);
      Pattern pattern;
      try {
        pattern = Pattern.compile(regex);
      } catch (PatternSyntaxException e) {
        continue;
      }
      Search required = RegexSyntax.required(regex);
      for (int each = 0; each < 30 && !required.equals(Search.EVERYTHING); each++) {
        String text = pick(letters, random.nextInt(8), random);
        if (pattern.matcher(text).find()) {
          assertThat(regex + " on " + text, required.matches(text), is(true));
          checked++;
        }
      }
    }
    assertThat(checked, greaterThan(5000));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      value = {"(?<n>a -> malformed at character 6", "(a) -> no named group"})
  void aBadPatternIsRefused(String regex, String message) {
    Exception e = assertThrows(StairjoinException.class, () -> new RegexExtractor(regex));
    assertThat(e.getMessage(), containsString(message));
  }

  @Test
  void aRunawayMatchCanBeCancelled() {
    Runnable cancelled =
        () -> {
          throw new CancellationException();
        };
    Document document = new Document("7", "a".repeat(100));
    assertThrows(
        CancellationException.class,
        () -> new RegexExtractor(RUNAWAY).extract(document, cancelled));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      value = {RUNAWAY + " -> backtracks too much", "(?<a>(a|bc)*) -> repeats a group too often"})
  void aRunawayMatchEndsByItself(String regex, String message) {
    Document document = new Document("7", "a".repeat(100_000));
    Exception e =
        assertThrows(StairjoinException.class, () -> new RegexExtractor(regex).extract(document));
    assertThat(e.getMessage(), containsString(message + " in document 7"));
  }

  private static String pick(String[] parts, int count, Random random) {
    return Stream.generate(() -> parts[random.nextInt(parts.length)].replace('~', ' '))
        .limit(count)
        .collect(Collectors.joining());
  }
}
