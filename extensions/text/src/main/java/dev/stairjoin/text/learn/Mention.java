package dev.stairjoin.text.learn;

import dev.stairjoin.text.corpus.Token;
import dev.stairjoin.text.extract.Tuple;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Where a tuple stands in its document, and the phrases there that may announce other tuples.
 *
 * @param values the tokens that spell the tuple's values
 */
public record Mention(List<Token> tokens, BitSet values) {
  private static final int REACH = 3;
  private static final int LONGEST_PHRASE = 5;
  private static final int MOST_VALUE_TOKENS = 12;

  /** Empty if the text has neither the values nor the snippet, as when an extractor rewords. */
  public static Optional<Mention> find(String text, List<Token> tokens, Tuple tuple) {
    String snippet = tuple.snippet();
    int from = snippet == null || snippet.isBlank() ? -1 : text.indexOf(snippet);
    int anchor = from < 0 ? -1 : tokenAt(tokens, from);
    List<String> terms = Token.terms(tokens);
    List<List<String>> phrases = phrases(tuple);
    // A long value is the least likely to stand in the text by chance, so it places the others.
    phrases.sort((a, b) -> b.toString().length() - a.toString().length());
    BitSet values = new BitSet();
    for (List<String> phrase : phrases) {
      int at = nearest(terms, phrase, Math.max(anchor, 0));
      if (at >= 0) {
        values.set(at, at + phrase.size());
        anchor = anchor < 0 ? at : anchor;
      }
    }
    if (values.isEmpty() && snippet != null && from >= 0) {
      values.set(anchor, tokenAt(tokens, from + snippet.length() - 1) + 1);
    }
    return values.isEmpty() ? Optional.empty() : Optional.of(new Mention(tokens, values));
  }

  /** The terms of each value that has any. */
  public static List<List<String>> phrases(Tuple tuple) {
    List<List<String>> phrases = new ArrayList<>();
    for (String value : tuple.values()) {
      if (value != null && !value.isBlank()) {
        phrases.add(Token.terms(Token.of(value)));
      }
    }
    return phrases;
  }

  /** The terms from just before the first value to just after the last. */
  public List<String> passage() {
    return Token.terms(
        tokens.subList(
            Math.max(0, values.nextSetBit(0) - 1), Math.min(tokens.size(), values.length() + 1)));
  }

  /**
   * Phrases around the values. The values appear as shapes, or by one word at most: a phrase that
   * spells a value out would lead back to the same tuple.
   *
   * @param all false keeps to the likeliest, which have one word of context
   */
  Set<List<String>> cues(boolean all) {
    BitSet near = new BitSet();
    values.stream()
        .limit(MOST_VALUE_TOKENS)
        .forEach(at -> near.set(Math.max(0, at - REACH), Math.min(tokens.size(), at + REACH + 1)));
    Set<List<String>> cues = new LinkedHashSet<>();
    for (int from = near.nextSetBit(0); from >= 0; from = near.nextSetBit(from + 1)) {
      for (int to = from + 1; to <= from + LONGEST_PHRASE && near.get(to - 1); to++) {
        addCues(from, to, all, cues);
      }
    }
    cues.removeIf(cue -> cue.stream().allMatch(Token.CAPITALISED::equals) && cue.size() < 3);
    return cues;
  }

  private void addCues(int from, int to, boolean all, Set<List<String>> cues) {
    int inside = values.get(from, to).cardinality();
    int outside = to - from - inside;
    if (to - from == 1 || (inside == 0 && outside <= (all ? REACH : 2))) {
      cues.add(phrase(from, to, at -> token(at).term()));
    }
    if (inside == 0 || outside > REACH) {
      return;
    }
    if (all || outside <= 1) {
      cues.add(phrase(from, to, at -> values.get(at) ? token(at).shape() : token(at).term()));
      cues.add(phrase(from, to, at -> values.get(at) ? token(at).outline() : token(at).cased()));
    }
    for (int anchor = from; anchor < to; anchor++) {
      int kept = anchor;
      if (values.get(kept) && (outside == 0 || (all && outside <= 2))) {
        cues.add(
            phrase(
                from,
                to,
                at -> at == kept || !values.get(at) ? token(at).cased() : token(at).shape()));
      } else if (!values.get(kept) && token(kept).isWord() && (kept == from || kept == to - 1)) {
        List<String> loose = phrase(from, to, at -> at == kept ? token(at).cased() : loosely(at));
        if (!loose.get(0).equals(Token.ANY) && !loose.get(loose.size() - 1).equals(Token.ANY)) {
          cues.add(loose);
        }
      }
    }
  }

  /** A word in lower case has no shape, so anything may stand in its place. */
  private String loosely(int at) {
    Token token = token(at);
    return token.isWord() && token.shape().equals(token.term()) ? Token.ANY : token.shape();
  }

  private Token token(int at) {
    return tokens.get(at);
  }

  private static List<String> phrase(int from, int to, IntFunction<String> term) {
    return IntStream.range(from, to).mapToObj(term).toList();
  }

  private static int nearest(List<String> terms, List<String> phrase, int anchor) {
    int after = Collections.indexOfSubList(terms.subList(anchor, terms.size()), phrase);
    int before = Collections.lastIndexOfSubList(terms.subList(0, anchor), phrase);
    return after >= 0 && (before < 0 || after <= anchor - before + REACH) ? anchor + after : before;
  }

  private static int tokenAt(List<Token> tokens, int offset) {
    int at = 0;
    while (at < tokens.size() - 1 && tokens.get(at).end() <= offset) {
      at++;
    }
    return at;
  }
}
