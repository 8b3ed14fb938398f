package dev.stairjoin.text.learn;

import dev.stairjoin.text.corpus.Token;
import dev.stairjoin.text.extract.Tuple;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Proposes queries from useful documents: phrases next to the tuples, and words from anywhere. A
 * proposal is sent to the index once it recurs, or at once if nothing known explains its document.
 */
final class Cues {
  private static final int MOST_CUES = 900;
  private static final int ENOUGH_STUDIED = 80;
  private static final int MENTIONS_PER_DOCUMENT = 3;
  private static final int MOST_SURPRISES = 30;
  private static final int WORDS_PER_SURPRISE = 20;

  /** Prior variances of a weight. Words next to a tuple say more than those elsewhere. */
  private static final double NEAR = 0.5;

  private static final double ANYWHERE = 0.1;

  /** The chance that a phrase from a surprising document marks other useful ones. */
  private static final double HOPE = 0.02;

  private static final double HIGHEST_HOPE = 2;

  /** The document that suggested a cue, its number among the examples, and its fold. */
  record Origin(int document, int example, int fold) {}

  /** A query, its results, and the normal prior of its weight in the classifier. */
  @SuppressWarnings("ArrayRecordComponent")
  record Cue(int[] hits, double mean, double variance, @Nullable Origin origin) {
    /** A cue starts at zero in the fold of the document that suggested it. */
    double mean(int scoredFold) {
      return origin != null && origin.fold == scoredFold ? 0 : mean;
    }
  }

  private final Searcher searcher;
  private final int corpusSize;
  private final int candidates;
  private final List<Cue> cues = new ArrayList<>();
  private final Set<List<String>> sent = new HashSet<>();
  private final Set<String> sentWords = new HashSet<>();
  private final Map<List<String>, Integer> phraseCounts = new HashMap<>();
  private final Map<String, Integer> wordCounts = new HashMap<>();
  private final Map<String, Integer> frequencies = new HashMap<>();
  private final int[] topicWords;
  private final BitSet teachers = new BitSet();
  private int studied;
  private int surprises;

  Cues(Searcher searcher, int corpusSize, int candidates) {
    this.searcher = searcher;
    this.corpusSize = corpusSize;
    this.candidates = candidates;
    topicWords = new int[corpusSize];
  }

  List<Cue> all() {
    return cues;
  }

  /**
   * How many of the words that are typical of useful documents a document has. Those that it may
   * have suggested itself do not count, or its score would give its outcome away.
   */
  int topicWords(int document) {
    return topicWords[document];
  }

  /** A hint starts with a high weight, and loses it if its documents prove useless. */
  void hint(String hint) {
    List<String> terms = Token.terms(Token.of(hint));
    if (!terms.isEmpty() && sent.add(terms)) {
      int[] hits = searcher.phrase(terms);
      cues.add(new Cue(hits, Math.min(rarity(hits), 4), 4, null));
    }
  }

  void study(String text, List<Tuple> tuples, Origin origin, boolean surprising) {
    if (cues.size() >= MOST_CUES || (!surprising && studied >= ENOUGH_STUDIED)) {
      return;
    }
    studied++;
    teachers.set(origin.document);
    boolean eager = (surprising || studied <= 2) && surprises++ < MOST_SURPRISES;
    List<Token> tokens = Token.of(text);
    Set<List<String>> phrases = new LinkedHashSet<>();
    for (Tuple tuple : tuples.subList(0, Math.min(tuples.size(), MENTIONS_PER_DOCUMENT))) {
      Mention.find(text, tokens, tuple)
          .ifPresent(
              mention -> {
                if (eager && phrases.isEmpty()) {
                  mention.cues(false).forEach(phrase -> sendPhrase(phrase, origin));
                }
                phrases.addAll(mention.cues(true));
              });
    }
    double recurring = Math.max(2, Math.min(4, studied * 0.1));
    for (List<String> phrase : phrases) {
      if (phraseCounts.merge(phrase, 1, Integer::sum) >= recurring) {
        sendPhrase(phrase, null);
      }
    }
    List<String> words = tokens.stream().filter(Token::isWord).map(Token::term).distinct().toList();
    for (String word : words) {
      int count = wordCounts.merge(word, 1, Integer::sum);
      if (count >= Math.max(3, studied * 0.2) && count > 4.0 * studied * share(word)) {
        sendWord(word);
      }
    }
    if (eager && phrases.isEmpty()) {
      words.stream()
          .filter(word -> share(word) * corpusSize >= 10)
          .sorted(
              Comparator.comparingDouble(word -> share(word) / wordCounts.getOrDefault(word, 1)))
          .limit(WORDS_PER_SURPRISE)
          .forEach(this::sendWord);
    }
  }

  private double share(String word) {
    return (double) frequencies.computeIfAbsent(word, searcher::documentFrequency) / corpusSize;
  }

  private void sendPhrase(List<String> phrase, @Nullable Origin origin) {
    if (sent.add(phrase)) {
      add(searcher.phrase(phrase), NEAR, origin);
    }
  }

  private void sendWord(String word) {
    if (sentWords.add(word)) {
      int[] hits = searcher.phrase(List.of(word));
      add(hits, ANYWHERE, null);
      for (int document : hits) {
        topicWords[document] += teachers.get(document) ? 0 : 1;
      }
    }
  }

  /**
   * A rare cue is seldom shared by chance, so it may take a larger weight. One that a single
   * document suggests starts with enough weight to be tried.
   */
  private void add(int[] hits, double variance, @Nullable Origin origin) {
    if (hits.length > 1 && hits.length < candidates * 0.9) {
      double hope = Math.min(HIGHEST_HOPE, Math.log1p(HOPE * candidates / hits.length));
      cues.add(
          new Cue(
              hits, origin == null ? 0 : hope, variance * Math.min(0.5 + rarity(hits), 5), origin));
    }
  }

  private double rarity(int[] hits) {
    return Math.log((candidates + 1.0) / (hits.length + 1));
  }
}
