package dev.stairjoin.match.result;

import dev.stairjoin.match.record.Attribute;
import dev.stairjoin.match.record.Records;
import dev.stairjoin.match.store.Run;
import dev.stairjoin.storage.FieldType;
import java.util.List;
import java.util.stream.Collectors;

/** The files that {@code match} writes. */
public final class Reports {
  private Reports() {}

  /** Returns the merged pairs, with the earlier file on the left. */
  public static Listing<Decision> pairs(Outcome outcome) {
    Run run = outcome.run();
    return new Listing<>(outcome.merged().toList())
        .text("left_source", d -> run.sourceName(d.pair().left()))
        .ids("left_id", d -> run.records().id(d.pair().left()))
        .text("right_source", d -> run.sourceName(d.pair().right()))
        .ids("right_id", d -> run.records().id(d.pair().right()))
        .add("conf", FieldType.DOUBLE, Decision::confidence);
  }

  /** Returns a row for each entity. Each value is that of its first record that has one. */
  public static Listing<List<Integer>> entities(Outcome outcome) {
    Records records = outcome.run().records();
    Listing<List<Integer>> listing = new Listing<>(outcome.members());
    listing.add("cluster_id", FieldType.BIGINT, members -> outcome.entityOf(members.get(0)));
    for (int s = 0; s < records.sources().size(); s++) {
      int source = s;
      listing.ids(
          records.sources().get(s).name() + "_ids",
          members ->
              members.stream()
                  .filter(record -> records.source(record) == source)
                  .map(records::id)
                  .collect(Collectors.joining("|")));
    }
    for (Attribute attribute : records.attributes()) {
      listing.cells(attribute.name(), members -> firstValue(records, members, attribute));
    }
    return listing;
  }

  private static String firstValue(Records records, List<Integer> members, Attribute attribute) {
    for (int record : members) {
      String value = records.value(record, attribute);
      if (!value.isBlank()) {
        return value;
      }
    }
    return "";
  }
}
