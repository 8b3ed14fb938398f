package dev.stairjoin.match.model;

import dev.stairjoin.match.compare.Aspect;
import dev.stairjoin.match.model.Expectation.Role;
import java.util.List;

/** Why two records that are not one entity might look alike. */
enum Cause {
  /** They share a place or a range: two shops in one building, siblings, two sizes of a product. */
  NEIGHBOUR,
  /** They share a name: branches of a chain, editorials of different years. */
  NAMESAKE,
  /** They are unrelated, and among so many pairs some agree by chance. */
  CHANCE;

  /** Returns whether such a pair would agree on a comparison less often than duplicates do. */
  boolean isToldBy(Role role) {
    return switch (role) {
      case NAME, PART_OF_NAME -> this != NAMESAKE;
      case PLACE -> this != NEIGHBOUR;
      case FAMILY -> this == CHANCE;
      case OWN, HINT -> true;
    };
  }

  /** Returns whether the comparisons could tell this cause from being the same. */
  boolean isTestedBy(List<Aspect> aspects) {
    return switch (this) {
      case NEIGHBOUR -> aspects.contains(Aspect.NAME) || aspects.contains(Aspect.GIVEN_NAME);
      // People's names are common by chance, and prices or categories are too weak to tell.
      case NAMESAKE ->
          aspects.contains(Aspect.NAME) && aspects.stream().anyMatch(Cause::splitsNames);
      case CHANCE -> true;
    };
  }

  private static boolean splitsNames(Aspect aspect) {
    return switch (aspect) {
      case ADDRESS, PHONE, DISTANCE, POSTCODE, TOWN, REGION, BIRTH_DATE, YEAR, TEXT -> true;
      default -> false;
    };
  }
}
