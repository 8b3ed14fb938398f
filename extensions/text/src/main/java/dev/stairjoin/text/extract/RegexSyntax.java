package dev.stairjoin.text.extract;

import dev.stairjoin.text.corpus.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Reads a valid Java regular expression for the literals that every match must contain. Documents
 * are skipped on its word, so whatever it does not fully understand requires nothing.
 */
final class RegexSyntax {
  private static final Pattern QUANTIFIER = Pattern.compile("(?:([?*+])|\\{(\\d+)(,\\d*)?})[?+]?");
  private static final Pattern GROUP =
      Pattern.compile("\\((?:\\?(?:<[a-zA-Z][a-zA-Z0-9]*>|>|(<?[=!])|([a-zA-Z-]*)([:)])))?");

  /** What follows the backslash of an escape that stands for no fixed printable character. */
  private static final Pattern ESCAPE =
      Pattern.compile(
          "[pPxN]\\{[^}]*}|b\\{g}|k<\\w+>|[pPc].|x..|u....|\\d+|[a-zA-Z]", Pattern.DOTALL);

  /** Comments change what is a literal, and canonical equivalence what matches one. */
  private static final Pattern OPAQUE_FLAGS = Pattern.compile("\\(\\?[a-zA-Z-]*[xc]");

  private static final Pattern QUOTED =
      Pattern.compile("\\\\Q(.*?)(?:\\\\E|\\z)|\\\\.", Pattern.DOTALL);

  private final String regex;
  private int at;

  private RegexSyntax(String regex) {
    this.regex = regex;
  }

  static Search required(String regex) {
    String plain = unquote(regex);
    if (OPAQUE_FLAGS.matcher(plain).find() || (regex.contains("\\Q") && regex.contains("\\c"))) {
      return Search.EVERYTHING;
    }
    RegexSyntax syntax = new RegexSyntax(plain);
    Literals literals = syntax.alternatives();
    return syntax.at == plain.length() ? literals.search() : Search.EVERYTHING;
  }

  /** Spells out \Q...\E as escapes, which is how the JDK reads it, inside classes too. */
  private static String unquote(String regex) {
    return QUOTED
        .matcher(regex)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    match.group(1) == null
                        ? match.group()
                        : match.group(1).replaceAll("\\p{Punct}", "\\\\$0")));
  }

  private Literals alternatives() {
    List<Literals> branches = new ArrayList<>(List.of(sequence()));
    while (regex.startsWith("|", at)) {
      at++;
      branches.add(sequence());
    }
    return Literals.either(branches);
  }

  private Literals sequence() {
    Literals sequence = Literals.EMPTY;
    while (at < regex.length() && regex.charAt(at) != '|' && regex.charAt(at) != ')') {
      Literals atom = atom();
      for (Matcher count = QUANTIFIER.matcher(regex); take(count); ) {
        if ("?".equals(count.group(1))) {
          atom = Literals.either(List.of(atom, Literals.EMPTY));
        } else {
          boolean once =
              count.group(1) == null ? !count.group(2).matches("0+") : count.group(1).equals("+");
          atom = once ? atom.repeated() : Literals.UNKNOWN;
        }
      }
      sequence = sequence.then(atom);
    }
    return sequence;
  }

  private Literals atom() {
    int character = regex.codePointAt(at);
    if (character == '(') {
      return group();
    }
    if (character == '[') {
      return characterClass();
    }
    if (character == '{') {
      // The JDK takes a count that follows nothing for a count of the empty string.
      return Literals.EMPTY;
    }
    at += Character.charCount(character);
    return switch (character) {
      case '\\' -> escape();
      case '^', '$' -> Literals.EMPTY;
      case '.' -> Literals.UNKNOWN;
      default -> Literals.of(character);
    };
  }

  private Literals group() {
    Matcher opening = GROUP.matcher(regex);
    take(opening);
    if (")".equals(opening.group(3))) {
      return Literals.EMPTY;
    }
    Literals inside = alternatives();
    at++;
    String look = opening.group(1);
    if (look == null) {
      return inside;
    }
    return look.endsWith("=") ? inside.nearby() : Literals.EMPTY;
  }

  private Literals escape() {
    Matcher escape = ESCAPE.matcher(regex);
    if (take(escape)) {
      return escape.group().matches("[bBAzZG]") ? Literals.EMPTY : Literals.UNKNOWN;
    }
    int character = regex.codePointAt(at);
    at += Character.charCount(character);
    return Literals.of(character);
  }

  /** Where a class ends has many special cases, so the JDK decides: at the first valid end. */
  private Literals characterClass() {
    int start = at;
    do {
      at = regex.indexOf(']', at + 1);
    } while (at >= 0 && !isValid(regex.substring(start, at + 1)));
    at = at < 0 ? regex.length() + 1 : at + 1;
    if (at > regex.length() || !regex.substring(start + 1, at - 1).matches("[a-zA-Z]{1,4}")) {
      return Literals.UNKNOWN;
    }
    return Literals.either(
        regex.substring(start + 1, at - 1).chars().mapToObj(Literals::of).toList());
  }

  private static boolean isValid(String regex) {
    try {
      Pattern.compile(regex);
      return true;
    } catch (PatternSyntaxException e) {
      return false;
    }
  }

  private boolean take(Matcher matcher) {
    boolean found = at < regex.length() && matcher.region(at, regex.length()).lookingAt();
    at = found ? matcher.end() : at;
    return found;
  }
}
