package dev.stairjoin.match.compare;

import com.google.common.base.Splitter;
import dev.stairjoin.match.record.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares the numbers within names. They conflict if each name has one that the other lacks. */
final class NumberGauge implements Gauge {
  private static final Splitter NUMBERS = Splitter.on(Word.DIGITS.negate()).omitEmptyStrings();

  /** A number this long is no accident when it occurs within others run together. */
  private static final int LONG_NUMBER = 4;

  private final Sheet sheet;
  private final int name;
  private final int description;
  private final CodeGauge codes;

  NumberGauge(Sheet sheet, int name, CodeGauge codes) {
    this.sheet = sheet;
    this.name = name;
    this.codes = codes;
    description = sheet.find(Kind.DESCRIPTION);
  }

  @Override
  public @Nullable Likeness compare(int one, int other) {
    List<String> first = numbers(name, one);
    List<String> second = first.isEmpty() ? first : numbers(name, other);
    if (second.isEmpty() || codes.explainsNumbers(one, other)) {
      return null;
    }
    double share = Math.max(share(first, second, other), share(second, first, one));
    // One name may give a model where the other gives a size.
    if (share == 0 && codes.hasCode(one) != codes.hasCode(other)) {
      return null;
    }
    return new Likeness(share == 1 ? Likeness.EQUAL : 3 * share, 0);
  }

  private List<String> numbers(int field, int row) {
    List<String> numbers = new ArrayList<>();
    for (Word word : sheet.phrase(field, row).words) {
      if (word.hasDigit) {
        NUMBERS.split(word.text).forEach(numbers::add);
      }
    }
    return numbers;
  }

  /** Returns the share of numbers that a row has in its name, or failing that its description. */
  private double share(List<String> numbers, List<String> named, int row) {
    String joined = String.join("", named);
    long found =
        numbers.stream()
            .filter(
                number ->
                    named.contains(number)
                        || (number.length() >= LONG_NUMBER && joined.contains(number))
                        || (description >= 0
                            && number.length() > 1
                            && sheet.phrase(description, row).has(number)))
            .count();
    return (double) found / numbers.size();
  }
}
