package dev.stairjoin.text.extract;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.text.corpus.Document;
import dev.stairjoin.text.corpus.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A Java regular expression. Each match is a tuple of its named groups, and its own snippet. */
public final class RegexExtractor implements Extractor {
  private static final int LONGEST_PATTERN = 10_000;

  /** Finds every named group, and look-alikes that are quoted, in a class or in a comment. */
  private static final Pattern GROUP_NAME = Pattern.compile("<([a-zA-Z][a-zA-Z0-9]*)>");

  private final Pattern pattern;
  private final List<String> fields;
  private final Search required;

  /** Refuses a pattern that is malformed or has no named group. */
  public RegexExtractor(String regex) {
    if (regex.length() > LONGEST_PATTERN) {
      throw new StairjoinException(
          "The pattern has %s characters; the limit is %s"
              .formatted(regex.length(), LONGEST_PATTERN));
    }
    try {
      pattern = Pattern.compile(regex);
      required = RegexSyntax.required(regex);
    } catch (PatternSyntaxException e) {
      String place =
          e.getIndex() < 0 ? "" : " at character " + Math.min(e.getIndex() + 1, regex.length());
      throw new StairjoinException(
          "The pattern is malformed" + place + ": " + e.getDescription(), e);
    } catch (StackOverflowError e) {
      throw new StairjoinException("The pattern's groups are nested too deeply", e);
    }
    fields = groupNames(regex);
    if (fields.isEmpty()) {
      throw new StairjoinException("The pattern has no named group, such as (?<name>[A-Z][a-z]+)");
    }
  }

  @Override
  public String name() {
    return "pattern";
  }

  @Override
  public List<String> fields() {
    return fields;
  }

  @Override
  public Search required() {
    return required;
  }

  @Override
  public List<Tuple> extract(Document document) {
    return extract(document, () -> {});
  }

  @Override
  public List<Tuple> extract(Document document, Runnable cancelCheck) {
    List<Tuple> tuples = new ArrayList<>();
    Matcher matcher = pattern.matcher(new MeteredText(document, cancelCheck));
    try {
      while (matcher.find()) {
        List<@Nullable String> values = new ArrayList<>();
        fields.forEach(field -> values.add(matcher.group(field)));
        tuples.add(new Tuple(values, null, matcher.group()));
      }
    } catch (StackOverflowError e) {
      throw new StairjoinException(
          "The pattern repeats a group too often in document %s. Repeat a class instead: [ab]* for (a|b)*"
              .formatted(document.id()),
          e);
    }
    return tuples;
  }

  /**
   * Java 17 does not list a pattern's names, but a matcher that has matched refuses unknown ones.
   * An empty first branch makes it match.
   */
  private static List<String> groupNames(String regex) {
    Matcher matched = Pattern.compile("|" + regex).matcher("");
    matched.find();
    return GROUP_NAME
        .matcher(regex)
        .results()
        .map(name -> name.group(1))
        .distinct()
        .filter(name -> isGroup(matched, name))
        .toList();
  }

  private static boolean isGroup(Matcher matched, String name) {
    try {
      return matched.start(name) <= 0;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
