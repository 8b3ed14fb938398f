package dev.stairjoin.storage;

import dev.stairjoin.core.StairjoinException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options of a function or statement as the user wrote them. An absent one gives null. */
public final class Options {
  private final String owner;
  private final Map<String, String> values;

  /** Refuses any option that is not among {@code known}. */
  public Options(String owner, Map<String, String> values, String... known) {
    this.owner = owner;
    this.values = values;
    for (String name : values.keySet()) {
      if (!List.of(known).contains(name)) {
        throw new StairjoinException(
            "%s has no option '%s'. It takes %s".formatted(owner, name, String.join(", ", known)));
      }
    }
  }

  public @Nullable String text(String name) {
    return values.get(name);
  }

  /** Returns one of {@code choices}, which match in any letter case. */
  public @Nullable String choice(String name, String... choices) {
    String value = values.get(name);
    if (value == null) {
      return null;
    }
    for (String choice : choices) {
      if (choice.equalsIgnoreCase(value)) {
        return choice;
      }
    }
    throw invalid(name, "'" + String.join("' or '", choices) + "'");
  }

  public @Nullable Boolean flag(String name) {
    String value = choice(name, "true", "false");
    return value == null ? null : Boolean.valueOf(value);
  }

  public boolean isOn(String name) {
    return Boolean.TRUE.equals(flag(name));
  }

  /** Returns a character that can delimit fields. {@code \t} stands for a tab. */
  public @Nullable Character delimiter(String name) {
    String value = values.get(name);
    if (value == null) {
      return null;
    }
    String text = value.equals("\\t") ? "\t" : value;
    if (!text.matches("[\\x01-\\x7F&&[^\\r\\n\\p{Alnum}]]")) {
      throw invalid(name, "one ASCII character other than a letter, a digit or a line end");
    }
    return text.charAt(0);
  }

  public StairjoinException invalid(String name, String expected) {
    return new StairjoinException(
        "Invalid value '%s' for the option %s of %s: expected %s"
            .formatted(values.get(name), name, owner, expected));
  }
}
