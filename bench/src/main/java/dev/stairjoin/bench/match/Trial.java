package dev.stairjoin.bench.match;

import dev.stairjoin.match.model.Matcher;
import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.record.Records;
import dev.stairjoin.match.record.Source;
import dev.stairjoin.storage.Progress;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Records to match, with the entity that each truly is. */
record Trial(String name, Records records, boolean uniqueSources, List<String> entities) {
  /** Takes the entity from a record's source and id. The matcher is given neither. */
  static Trial of(
      String name,
      List<Source> sources,
      boolean uniqueSources,
      BiFunction<Integer, String, String> entity) {
    Records records = Records.of(sources, List.of());
    List<String> entities =
        IntStream.range(0, records.size())
            .mapToObj(record -> entity.apply(records.source(record), records.id(record)))
            .toList();
    return new Trial(name, records, uniqueSources, entities);
  }

  boolean isSame(Pair pair) {
    return entities.get(pair.left()).equals(entities.get(pair.right()));
  }

  /** Returns this trial as if the sources might have duplicates of their own. */
  Trial withDuplicates() {
    return new Trial(name, records, false, entities);
  }

  Matcher matcher() {
    return Matcher.of(records, uniqueSources, Progress.NONE);
  }
}
