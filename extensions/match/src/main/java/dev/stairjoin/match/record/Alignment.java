package dev.stairjoin.match.record;

import dev.stairjoin.core.StairjoinException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Decides which columns of different sources say the same thing. */
final class Alignment {
  private Alignment() {}

  static List<Attribute> of(List<Source> sources, List<String> on) {
    List<Attribute> attributes = new ArrayList<>();
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String given : on) {
      List<Integer> positions =
          sources.stream().map(s -> Sources.find(s.columns(), given)).toList();
      int lacking = positions.indexOf(Attribute.NONE);
      if (lacking >= 0) {
        throw new StairjoinException(
            "%s has no column '%s'".formatted(sources.get(lacking).name(), given));
      }
      attributes.add(
          new Attribute(sources.get(0).columns().get(positions.get(0)), positions, true));
      seen.addAll(List.of(given.split("=")));
    }
    for (Source source : sources) {
      for (String column : source.columns()) {
        if (seen.add(column)) {
          List<Integer> positions =
              sources.stream().map(s -> Sources.find(s.columns(), column)).toList();
          attributes.add(new Attribute(column, positions, on.isEmpty()));
        }
      }
    }
    return List.copyOf(attributes);
  }
}
