package dev.stairjoin.match.model;

import com.google.common.primitives.ImmutableDoubleArray;
import dev.stairjoin.match.compare.Aspect;
import java.util.Arrays;

/**
 * What is expected of a comparison before training: how often each level occurs among duplicates,
 * and among look-alikes that do not share this aspect. Few records leave it almost as it is.
 */
record Expectation(Role role, ImmutableDoubleArray same, ImmutableDoubleArray lookalike) {
  /** How a comparison bears on look-alikes. */
  enum Role {
    /** Tells neighbours apart. Namesakes share it. */
    NAME,
    /** As {@link #NAME}, but repeats words that another comparison has counted. */
    PART_OF_NAME,
    /** Tells namesakes apart. Neighbours share it. */
    PLACE,
    /** A household shares it. */
    FAMILY,
    /** Tells both kinds apart. */
    OWN,
    /** As {@link #OWN}, with no measure of rarity. */
    HINT;

    boolean hasSurprise() {
      return this != PART_OF_NAME && this != HINT;
    }
  }

  /** The figures are percentages, from nothing in common to equal. */
  static Expectation of(Aspect aspect) {
    return switch (aspect) {
      case NAME -> of(Role.NAME, "0.5 1 3 8 15 17 55", "25 25 25 16 7 1.5 0.3");
      case NAME_CLASH -> of(Role.PART_OF_NAME, "11 1 1 52 1 1 33", "64 1 1 26 1 1 6");
      case NAME_NUMBERS -> of(Role.PART_OF_NAME, "1 1 1 1 1 1 94", "38 13 13 2 1 1 32");
      case NAME_CODES -> of(Role.PART_OF_NAME, "2 1 1 2 6 10 78", "35 25 20 12 5 2 1");
      case GIVEN_NAME -> of(Role.NAME, "2 1 1 2 6 10 78", "88 4 2 2 2 1 1");
      case FAMILY_NAME -> of(Role.FAMILY, "3 1 1 2 3 8 82", "88 4 2 2 2 1 1");
      case BIRTH_DATE -> of(Role.OWN, "2 0.1 1 1 5 1 90", "93 0.1 2 2 1 0.1 2");
      case KEY -> of(Role.OWN, "12 0.1 1 1 3 1 82", "90 0.1 2 2 3 0.5 2");
      case ADDRESS -> of(Role.PLACE, "1.5 1.5 3 6 13 20 55", "60 18 14 5 2 0.5 0.5");
      case PHONE -> of(Role.PLACE, "10 0.1 1 1 2 2 84", "84 0.1 3 3 2 0.3 7");
      case DISTANCE -> of(Role.PLACE, "0.3 0.7 3 9 22 30 35", "60 22 12 4 1.2 0.5 0.3");
      case POSTCODE -> of(Role.PLACE, "5 0.1 1 1 4 1 88", "70 0.1 3 3 12 1 11");
      case TOWN -> of(Role.PLACE, "4 1 1 2 4 6 82", "65 2 2 2 2 2 25");
      case REGION -> of(Role.PLACE, "4 1 1 1 3 3 87", "35 1 1 1 2 2 58");
      case YEAR -> of(Role.OWN, "4 1 1 1 1 1 91", "70 1 1 1 1 1 25");
      case TEXT -> of(Role.OWN, "8 4 5 8 14 16 45", "40 12 10 9 8 6 15");
      case DETAIL -> of(Role.OWN, "22 2 3 4 7 7 55", "42 3 3 4 6 6 36");
      case AMOUNT -> of(Role.HINT, "3 5 8 14 20 20 30", "14 14 14 15 15 12 16");
      case WORDING -> of(Role.HINT, "2 6 14 24 24 18 12", "6 16 24 24 16 9 5");
    };
  }

  private static Expectation of(Role role, String same, String lookalike) {
    return new Expectation(role, shares(same), shares(lookalike));
  }

  private static ImmutableDoubleArray shares(String figures) {
    double[] values = Arrays.stream(figures.split(" ")).mapToDouble(Double::parseDouble).toArray();
    double sum = Arrays.stream(values).sum();
    return ImmutableDoubleArray.copyOf(Arrays.stream(values).map(value -> value / sum));
  }
}
