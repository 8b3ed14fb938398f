package dev.stairjoin.text.extract;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that an extractor found in one document.
 *
 * @param values one for each of the extractor's fields
 * @param confidence in [0, 1], or null for the extractor's declared precision
 * @param snippet the passage that it was found in; the optimizer learns queries from it
 */
public record Tuple(
    List<@Nullable String> values, @Nullable Double confidence, @Nullable String snippet) {
  public Tuple {
    values = Collections.unmodifiableList(new ArrayList<>(values));
  }

  public static Tuple of(String... values) {
    return new Tuple(Arrays.<@Nullable String>asList(values), null, null);
  }
}
