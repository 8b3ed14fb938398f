package dev.stairjoin.match.compare;

import dev.stairjoin.match.record.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses the comparisons that suit a sheet's fields, and makes them. */
public final class Comparer {
  private final Sheet sheet;
  private final List<Aspect> aspects = new ArrayList<>();
  private final List<Gauge> gauges = new ArrayList<>();
  private final @Nullable Positions positions;

  public Comparer(Sheet sheet) {
    this.sheet = sheet;
    for (int field = 0; field < sheet.fields().size(); field++) {
      addField(field);
    }
    int point = sheet.find(Kind.POINT);
    int latitude = point >= 0 ? point : sheet.find(Kind.LATITUDE);
    int longitude = point >= 0 ? point : sheet.find(Kind.LONGITUDE);
    positions = latitude < 0 || longitude < 0 ? null : new Positions(sheet, latitude, longitude);
    if (positions != null) {
      add(Aspect.DISTANCE, positions);
    }
  }

  /** Returns what each comparison is about. */
  public List<Aspect> aspects() {
    return Collections.unmodifiableList(aspects);
  }

  /** Makes one of the comparisons on two rows, or returns null if either lacks the value. */
  public @Nullable Likeness compare(int comparison, int one, int other) {
    return gauges.get(comparison).compare(one, other);
  }

  /** Returns whether two rows are equal in all that is compared, and lack none of it. */
  public boolean areIdentical(int one, int other) {
    return !aspects.isEmpty()
        && sheet.signature(one) == sheet.signature(other)
        && IntStream.range(0, sheet.fields().size()).noneMatch(f -> sheet.phrase(f, one).isEmpty());
  }

  public Keys keys() {
    return new Keys(sheet, positions);
  }

  private void addField(int field) {
    switch (sheet.fields().get(field).kind()) {
      case NAME -> addName(field);
      case GIVEN_NAME ->
          add(Aspect.GIVEN_NAME, Gauges.personName(sheet, field, sheet.find(Kind.FAMILY_NAME)));
      case FAMILY_NAME ->
          add(Aspect.FAMILY_NAME, Gauges.personName(sheet, field, sheet.find(Kind.GIVEN_NAME)));
      case ADDRESS -> add(Aspect.ADDRESS, new AddressGauge(sheet, field));
      case TOWN -> add(Aspect.TOWN, new PhraseGauge(sheet, field));
      case REGION -> add(Aspect.REGION, new PhraseGauge(sheet, field));
      case TEXT -> add(Aspect.TEXT, new PhraseGauge(sheet, field));
      case CATEGORY -> add(Aspect.DETAIL, new PhraseGauge(sheet, field));
      case PHONE -> add(Aspect.PHONE, Gauges.exact(sheet, field, true));
      case POSTCODE -> add(Aspect.POSTCODE, Gauges.exact(sheet, field, true));
      case BIRTH_DATE -> add(Aspect.BIRTH_DATE, Gauges.birthDate(sheet, field));
      case KEY -> add(Aspect.KEY, Gauges.exact(sheet, field, true));
      case CODE -> {
        // Codes that no two records share are each supplier's own numbering.
        if (IntStream.range(0, sheet.size())
            .mapToObj(row -> sheet.phrase(field, row))
            .anyMatch(code -> !code.isEmpty() && code.count > 1)) {
          add(Aspect.KEY, Gauges.exact(sheet, field, false));
        }
      }
      case YEAR -> add(Aspect.YEAR, Gauges.exact(sheet, field, false));
      case WEBSITE, DATE -> add(Aspect.DETAIL, Gauges.exact(sheet, field, false));
      case NUMBER -> add(Aspect.AMOUNT, Gauges.amount(sheet, field));
      case DESCRIPTION -> {
        int[] fields = IntStream.of(sheet.find(Kind.NAME), field).filter(f -> f >= 0).toArray();
        add(Aspect.WORDING, Gauges.wording(sheet, fields));
      }
      case LATITUDE, LONGITUDE, POINT -> {}
    }
  }

  private void addName(int field) {
    PhraseGauge words = new PhraseGauge(sheet, field);
    CodeGauge codes = new CodeGauge(sheet, field);
    add(Aspect.NAME, words);
    add(Aspect.NAME_CODES, codes);
    add(Aspect.NAME_NUMBERS, new NumberGauge(sheet, field, codes));
    add(Aspect.NAME_CLASH, words::clash);
  }

  private void add(Aspect aspect, Gauge gauge) {
    aspects.add(aspect);
    gauges.add(gauge);
  }
}
