package dev.stairjoin.match.compare;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.match.record.Attribute;
import dev.stairjoin.match.record.Kind;
import dev.stairjoin.match.record.Records;
import dev.stairjoin.match.record.Source;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Columns that are compared as one text, such as a house number and a street. */
record Field(Kind kind, List<Attribute> parts) {
  private static final Set<Kind> PERSON = EnumSet.of(Kind.GIVEN_NAME, Kind.FAMILY_NAME);
  private static final Set<Kind> AREA = EnumSet.of(Kind.TOWN, Kind.REGION, Kind.POSTCODE);
  private static final List<String> DATE_PARTS = List.of("day", "month", "year");

  /** Infers the fields from the compared attributes that have any value. */
  static List<Field> of(Records records) {
    List<Field> fields = new ArrayList<>();
    for (Attribute attribute : records.attributes()) {
      List<String> sample = attribute.compared() ? sample(records, attribute) : List.of();
      if (!sample.isEmpty()) {
        fields.add(new Field(Kind.of(attribute.name(), sample), List.of(attribute)));
      }
    }
    if (fields.stream().anyMatch(field -> PERSON.contains(field.kind))) {
      joinBirthDate(records, fields);
    }
    // One file may spread over several columns what another has in one.
    int others = records.sources().size() - 1;
    gather(fields, Kind.NAME, PERSON, others);
    gather(fields, Kind.ADDRESS, AREA, Math.min(1, others));
    join(fields, Kind.ADDRESS);
    join(fields, Kind.DESCRIPTION);
    chooseName(fields);
    check(records.sources(), fields);
    return fields;
  }

  String text(Records records, int record) {
    if (parts.size() == 1) {
      return records.value(record, parts.get(0));
    }
    return String.join(" ", parts.stream().map(part -> records.value(record, part)).toList());
  }

  private static List<String> sample(Records records, Attribute attribute) {
    List<String> sample = new ArrayList<>();
    for (int s = 0; s < records.sources().size(); s++) {
      int position = attribute.positions().get(s);
      if (position != Attribute.NONE) {
        sample.addAll(records.sources().get(s).sample(position));
      }
    }
    return sample;
  }

  private boolean isIn(int source) {
    return parts.stream().anyMatch(part -> part.positions().get(source) != Attribute.NONE);
  }

  private long sourceCount() {
    return IntStream.range(0, parts.get(0).positions().size()).filter(this::isIn).count();
  }

  /** Makes the pieces that at most so many sources have parts of the whole. */
  private static void gather(List<Field> fields, Kind whole, Set<Kind> pieces, int most) {
    for (Field field : List.copyOf(fields)) {
      int first = first(fields, whole);
      if (first >= 0 && pieces.contains(field.kind) && field.sourceCount() <= most) {
        fields.set(first, fields.get(first).plus(field));
        fields.remove(field);
      }
    }
  }

  /** A person's year, month and day side by side, in any order, say far more as one date. */
  private static void joinBirthDate(Records records, List<Field> fields) {
    List<String> parts = fields.stream().map(field -> datePart(records, field)).toList();
    for (int f = 0; f + DATE_PARTS.size() <= fields.size(); f++) {
      if (parts.subList(f, f + DATE_PARTS.size()).containsAll(DATE_PARTS)) {
        List<Field> three = fields.subList(f, f + DATE_PARTS.size());
        Field date =
            new Field(Kind.BIRTH_DATE, three.stream().map(field -> field.parts.get(0)).toList());
        three.clear();
        fields.add(f, date);
        return;
      }
    }
  }

  private static String datePart(Records records, Field field) {
    List<String> sample = sample(records, field.parts.get(0));
    if (Kind.mostly(sample, "0?[1-9]|1[0-2]")) {
      return "month";
    } else if (Kind.mostly(sample, "0?[1-9]|[12]\\d|3[01]")) {
      return "day";
    }
    return Kind.mostly(sample, "(1[89]|20)\\d\\d") ? "year" : "";
  }

  private static void check(List<Source> sources, List<Field> fields) {
    if (sources.size() < 2 || sources.stream().anyMatch(source -> source.entries().isEmpty())) {
      return;
    }
    for (int s = 0; s < sources.size(); s++) {
      int source = s;
      if (fields.stream().noneMatch(field -> field.isIn(source) && field.sourceCount() > 1)) {
        throw new StairjoinException(
            "No column of %s is like one of another file. Pair them up with --on, as in --on name=title"
                .formatted(sources.get(s).name()));
      }
    }
  }

  private static void join(List<Field> fields, Kind kind) {
    int first = first(fields, kind);
    for (int f = first + 1; first >= 0 && f < fields.size(); f++) {
      while (f < fields.size() && fields.get(f).kind == kind) {
        fields.set(first, fields.get(first).plus(fields.remove(f)));
      }
    }
  }

  /** Leaves one name: the first column that is called so, or else the first that could be. */
  private static void chooseName(List<Field> fields) {
    boolean named = fields.stream().anyMatch(field -> PERSON.contains(field.kind));
    for (Kind kind : List.of(Kind.NAME, Kind.TEXT, Kind.DESCRIPTION)) {
      for (int f = 0; f < fields.size(); f++) {
        Field field = fields.get(f);
        if (field.kind == kind && (kind == Kind.NAME || !named)) {
          fields.set(f, new Field(named ? Kind.TEXT : Kind.NAME, field.parts));
          named = true;
        }
      }
    }
  }

  static int first(List<Field> fields, Kind kind) {
    return IntStream.range(0, fields.size())
        .filter(f -> fields.get(f).kind == kind)
        .findFirst()
        .orElse(-1);
  }

  private Field plus(Field other) {
    List<Attribute> all = new ArrayList<>(parts);
    all.addAll(other.parts);
    return new Field(kind, all);
  }
}
