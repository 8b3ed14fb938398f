package dev.stairjoin.text.extract;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.text.corpus.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A Java regular expression. Each match is a tuple of its named groups. */
public final class RegexExtractor implements Extractor {
  private final Pattern pattern;
  private final List<String> fields;

  /** Refuses a pattern that is malformed or has no named group. */
  public RegexExtractor(String regex) {
    try {
      pattern = Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw new StairjoinException("The pattern is malformed: " + e.getDescription(), e);
    }
    fields =
        Pattern.compile("\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>")
            .matcher(regex)
            .results()
            .map(group -> group.group(1))
            .toList();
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
  public List<Tuple> extract(Document document) {
    List<Tuple> tuples = new ArrayList<>();
    Matcher matcher = pattern.matcher(document.text());
    while (matcher.find()) {
      List<@Nullable String> values = new ArrayList<>();
      fields.forEach(field -> values.add(matcher.group(field)));
      tuples.add(new Tuple(values, null, matcher.group()));
    }
    return tuples;
  }
}
