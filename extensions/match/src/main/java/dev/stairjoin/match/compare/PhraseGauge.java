package dev.stairjoin.match.compare;

import dev.stairjoin.match.record.Kind;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compares names, addresses and other short text by their words, the rare ones weighing most. */
final class PhraseGauge implements Gauge {
  /** Words that only one side adds matter less than words in which both sides differ. */
  private static final double CONTAINMENT = 0.7;

  /** From this likeness on, the level rises past {@link Likeness#NEAR}. */
  private static final double ALMOST = 0.92;

  /** A value that no third record has may be this much rarer than the files' size can show. */
  private static final double UNSEEN_SURPRISE = 4;

  private static final int FEW_WORDS = 2;
  private static final int SHORT_NAME = 4;

  private final Sheet sheet;
  private final int field;
  private final @Nullable Vectors trigrams;

  PhraseGauge(Sheet sheet, int field) {
    this.sheet = sheet;
    this.field = field;
    trigrams =
        sheet.fields().get(field).kind() == Kind.NAME
            ? new Vectors(sheet, row -> Vectors.trigrams(sheet.phrase(field, row).joined))
            : null;
  }

  @Override
  public @Nullable Likeness compare(int one, int other) {
    Phrase first = sheet.phrase(field, one);
    Phrase second = sheet.phrase(field, other);
    if (first.isEmpty() || second.isEmpty()) {
      return null;
    }
    Overlap.Both both = Overlap.of(first, second);
    // Sharing part of a value is no rarer than sharing all of it.
    int count = Math.max(first.count, second.count);
    double surprise =
        Math.min(
            Math.min(both.one().surprise(sheet), both.other().surprise(sheet)),
            sheet.surprise(count) + (count <= 2 ? UNSEEN_SURPRISE : 0));
    if (first.joined.equals(second.joined)) {
      return new Likeness(Likeness.EQUAL, surprise);
    }
    double ofOne = both.one().share(elsewhereIn(other));
    double ofOther = both.other().share(elsewhereIn(one));
    double likeness = blend(ofOne, ofOther, trigrams == null ? -1 : trigrams.cosine(one, other));
    double beyond = Math.max(0, 10 * (likeness - ALMOST));
    return new Likeness(Likeness.NEAR * likeness + beyond, surprise);
  }

  /**
   * Combines the shares of words found in each direction with the cosine of the trigrams, unless
   * that is negative. Letters get up to half the say, and none where the words leave no doubt.
   */
  static double blend(double ofOne, double ofOther, double cosine) {
    double least = Math.min(ofOne, ofOther);
    double words = CONTAINMENT * Math.max(ofOne, ofOther) + (1 - CONTAINMENT) * least;
    double say = Math.min(0.5, 1.5 * (1 - least));
    return cosine < 0 ? words : words + say * (Math.sqrt(cosine) - words);
  }

  /** Of two values that differ in a few words, tells whether both, one or neither has its own. */
  @Nullable Likeness clash(int one, int other) {
    Phrase first = sheet.phrase(field, one);
    Phrase second = sheet.phrase(field, other);
    if (first.isEmpty() || second.isEmpty() || first.joined.equals(second.joined)) {
      return null;
    }
    Overlap.Both both = Overlap.of(first, second);
    int ofOne = both.one().lacking(elsewhereIn(other));
    int ofOther = both.other().lacking(elsewhereIn(one));
    int sides = Integer.signum(ofOne) + Integer.signum(ofOther);
    // What one side leaves out of a long title, or a number, may be just what told them apart.
    boolean cut =
        sides == 1
            && (Math.max(first.words.length, second.words.length) > SHORT_NAME
                || Word.DIGITS.matchesAnyOf(first.joined + second.joined));
    if (cut || Math.max(ofOne, ofOther) > FEW_WORDS) {
      return null;
    }
    return new Likeness(Likeness.EQUAL * (1 - sides / 2.0), 0);
  }

  private Predicate<String> elsewhereIn(int row) {
    return word -> sheet.hasElsewhere(row, field, word);
  }
}
