package dev.stairjoin.text.corpus;

import java.util.ArrayList;
import java.util.List;

/**
 * A word or a punctuation mark. The index holds its term and its shapes at one position, so a
 * phrase can ask for "minister" followed by any two capitalised words.
 *
 * @param term in folded case
 * @param shape the class of a number or of a word with capitals, or else the term again
 * @param outline a finer shape for numbers, codes and words in capitals: "AA99" for "DC10"
 */
public record Token(String term, String shape, String outline, int start, int end) {
  /** Starts each shape, and no term. */
  static final String SHAPE_MARK = " ";

  /** In a phrase, stands for any one token. */
  public static final String ANY = SHAPE_MARK + "*";

  public static final String CAPITALISED = SHAPE_MARK + "Aa";
  private static final String CAPITALS = SHAPE_MARK + "AA";
  private static final String NUMBER = SHAPE_MARK + "9";
  private static final String CODE = SHAPE_MARK + "A9";
  private static final int LONGEST_OUTLINE = 6;

  public static List<Token> of(String text) {
    List<Token> tokens = new ArrayList<>();
    Words.visit(
        text,
        (word, start, end) -> {
          addMarks(text, start, tokens);
          tokens.add(word(text, word, start, end));
        });
    addMarks(text, text.length(), tokens);
    return tokens;
  }

  public static List<String> terms(List<Token> tokens) {
    return tokens.stream().map(Token::term).toList();
  }

  /** A term that, for a capitalised word, matches only where it is capitalised. */
  public String cased() {
    return shape.equals(CAPITALISED) ? SHAPE_MARK + "^" + term : term;
  }

  public boolean isWord() {
    return Words.isPart(term.codePointAt(0));
  }

  /** Adds the punctuation between the last token and {@code end}. */
  private static void addMarks(String text, int end, List<Token> tokens) {
    for (int at = tokens.isEmpty() ? 0 : tokens.get(tokens.size() - 1).end; at < end; ) {
      int character = text.codePointAt(at);
      int next = at + Character.charCount(character);
      if (!Character.isWhitespace(character)) {
        String mark = Words.fold(text.substring(at, next));
        tokens.add(new Token(mark, mark, mark, at, next));
      }
      at = next;
    }
  }

  private static Token word(String text, String term, int start, int end) {
    int digits = 0;
    int capitals = 0;
    for (int at = start; at < end; at++) {
      digits += Character.isDigit(text.charAt(at)) ? 1 : 0;
      capitals += Character.isUpperCase(text.charAt(at)) ? 1 : 0;
    }
    if (digits == 0 && capitals < end - start) {
      String shape = Character.isUpperCase(text.charAt(start)) ? CAPITALISED : term;
      return new Token(term, shape, shape, start, end);
    }
    StringBuilder outline = new StringBuilder(SHAPE_MARK + "=");
    for (int at = start; at < Math.min(end, start + LONGEST_OUTLINE); at++) {
      char character = text.charAt(at);
      outline.append(
          Character.isDigit(character) ? '9' : Character.isUpperCase(character) ? 'A' : 'a');
    }
    String shape = digits == 0 ? CAPITALS : digits == end - start ? NUMBER : CODE;
    return new Token(term, shape, outline.toString(), start, end);
  }
}
