package dev.stairjoin.text.corpus;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IndexTest {
  private final Corpus corpus =
      corpus(Stream.of("Envoy Ada flew a DC10.", "convoy, ADA", "", "envoy ada"));
  private final Index index = corpus.index(() -> {});

  @Test
  void aPhraseMixesTermsAndShapes() {
    assertThat(index.phrase(List.of("envoy", "ada")), is(new int[] {0, 3}));
    assertThat(index.phrase(List.of("envoy", Token.CAPITALISED)), is(new int[] {0}));
    assertThat(index.phrase(List.of(Token.of("MD80").get(0).outline(), ".")), is(new int[] {0}));
    assertThat(corpus.documentFrequency("ada"), is(3));
  }

  @Test
  void aPhraseMayHaveGapsAndKeepToSomeDocuments() {
    Index many =
        corpus(IntStream.range(0, 100).mapToObj(n -> "a w" + n + " w" + n % 2)).index(() -> {});
    List<String> phrase = List.of("a", Token.ANY, "w1");
    BitSet among = BitSet.valueOf(new long[] {0b1001110});
    assertThat(many.phrase(phrase, among), is(new int[] {1, 3}));
    among.set(0, 96);
    assertThat(many.phrase(phrase, among).length, is(48));
  }

  @Test
  void aStringMayStartAndEndInsideWords() {
    assertThat(index.superset(Search.containing("NVO")).toString(), is("{0, 1, 3}"));
    assertThat(index.superset(Search.containing("voy a")).toString(), is("{0, 3}"));
    assertThat(index.superset(Search.containing(" voy")).toString(), is("{}"));
  }

  @Test
  void noMatchingDocumentIsMissed() {
    String[] pieces = {
      "a",
      "b",
      "A",
      "1",
      " ",
      " ",
      "\n",
      ".",
      "\u00a0",
      "\u00df",
      "\u0130",
      "\u03a3",
      "\u03c2",
      "\u0301",
      "\u0345",
      "\u24b6",
      "\u4e2d",
      "\ud801\udc00",
      "\0"
    };
    Random random = new Random(1);
    Stream<String> texts =
        Stream.generate(
            () ->
                random
                    .ints(12, 0, pieces.length)
                    .mapToObj(at -> pieces[at])
                    .collect(Collectors.joining()));
    Corpus noise =
        corpus(Stream.concat(Stream.of("x " + "ab".repeat(20_000) + "c."), texts.limit(300)));
    for (int trial = 0; trial < 1000; trial++) {
      int[] text = noise.get(trial % noise.size()).text().codePoints().toArray();
      int length = 1 + random.nextInt(6);
      Search search =
          Search.containing(new String(text, random.nextInt(text.length - length), length));
      BitSet found = noise.index(() -> {}).superset(search);
      for (int each = found.nextClearBit(0);
          each < noise.size();
          each = found.nextClearBit(each + 1)) {
        assertThat(search + " in " + each, search.matches(noise.get(each).text()), is(false));
      }
    }
  }

  private static Corpus corpus(Stream<String> texts) {
    return new Corpus(texts.map(text -> new Document("", text)).toList());
  }
}
