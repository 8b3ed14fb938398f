package dev.stairjoin.bench.match;

import dev.stairjoin.match.consensus.Vote;
import dev.stairjoin.match.record.Entry;
import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.record.Records;
import dev.stairjoin.match.record.Source;
import dev.stairjoin.match.record.Sources;
import dev.stairjoin.storage.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Reads the public sets, without the columns that give their answers away. */
final class PublicSets {
  private final Path folder;

  /** Records, of which only some pairs have a label, and perhaps votes. */
  record Labelled(Records records, Map<Pair, Boolean> labels, List<Vote<Pair>> votes) {}

  PublicSets(Path folder) {
    this.folder = folder;
  }

  Trial fodorsZagats() {
    return linked(
        "fodors-zagats", read("fodors-zagats/fodors.csv"), read("fodors-zagats/zagats.csv"));
  }

  Trial abtBuy() {
    return linked("abt-buy", read("abt-buy/abt.csv"), read("abt-buy/buy.csv"));
  }

  /** Keeps a third of the true pairs whole and one record of each other, half from each file. */
  Trial abtBuyHalf(long seed) {
    List<Entry> matches = new ArrayList<>(matches("abt-buy"));
    Collections.shuffle(matches, new Random(seed));
    List<Source> sources = new ArrayList<>();
    for (String name : List.of("abt", "buy")) {
      int side = sources.size();
      Set<String> dropped = new HashSet<>();
      for (int i = side; i < matches.size(); i += 3) {
        dropped.add(side == 0 ? matches.get(i).id() : matches.get(i).values().get(0));
      }
      sources.add(filter(read("abt-buy/" + name + ".csv"), name, e -> !dropped.contains(e.id())));
    }
    return linked("abt-buy", sources.get(0), sources.get(1));
  }

  private Trial linked(String set, Source left, Source right) {
    Map<String, String> partners = new HashMap<>();
    for (Entry match : matches(set)) {
      partners.put(match.values().get(0), match.id());
    }
    return Trial.of(
        set,
        List.of(left, right),
        true,
        (source, id) -> source == 0 ? id : partners.getOrDefault(id, "right " + id));
  }

  /** An id such as rec-12-dup-0 holds the number of its entity. */
  List<Trial> febrl() {
    List<Trial> trials = new ArrayList<>();
    for (String set : List.of("1", "2", "3", "4a 4b")) {
      List<Source> files =
          Dice.words(set).stream().map(n -> read("febrl/dataset" + n + ".csv")).toList();
      trials.add(
          Trial.of(
              "febrl " + set.charAt(0),
              files,
              files.size() > 1,
              (source, id) -> id.split("-", -1)[1]));
    }
    return trials;
  }

  /** Makes two files of the distinct places on either side of the labelled pairs. */
  Labelled geoEr(String file) {
    List<Entry> rows = read("geo-er/" + file).entries();
    List<String> columns = List.of("name", "lat", "lon", "address", "postcode");
    List<Map<List<String>, String>> sides = List.of(new LinkedHashMap<>(), new LinkedHashMap<>());
    List<Source> sources = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      for (Entry row : rows) {
        sides.get(side).putIfAbsent(place(row, side), row.id());
      }
      List<Entry> entries = new ArrayList<>();
      sides.get(side).forEach((values, id) -> entries.add(new Entry(id, values)));
      sources.add(new Source("side" + side, columns, entries));
    }
    Records records = Records.of(sources, List.of());
    Map<Pair, Boolean> labels = new HashMap<>();
    for (Entry row : rows) {
      labels.put(
          Pair.of(
              find(records, sides.get(0).getOrDefault(place(row, 0), ""), 0),
              find(records, sides.get(1).getOrDefault(place(row, 1), ""), 1)),
          row.values().get(11).equals("1"));
    }
    return new Labelled(records, labels, List.of());
  }

  private static List<String> place(Entry row, int side) {
    return row.values().subList(1 + 5 * side, 6 + 5 * side);
  }

  Labelled crowdProduct() {
    Source all = read("crowd-product/records.csv");
    List<Source> shops = new ArrayList<>();
    for (String shop : List.of("abt", "buy")) {
      shops.add(columns(filter(all, shop, entry -> entry.values().get(0).equals(shop)), 1, 4));
    }
    return crowd("crowd-product", shops);
  }

  Labelled crowdRestaurant() {
    return crowd("crowd-restaurant", List.of(columns(read("crowd-restaurant/records.csv"), 0, 4)));
  }

  private Labelled crowd(String set, List<Source> sources) {
    Records records = Records.of(sources, List.of());
    Map<Pair, Boolean> labels = new HashMap<>();
    for (Entry row : read(set + "/truth.csv").entries()) {
      labels.put(pair(records, row), row.values().get(2).equals("1"));
    }
    List<Vote<Pair>> votes = new ArrayList<>();
    for (Entry row : read(set + "/answers.csv").entries()) {
      votes.add(
          new Vote<>(pair(records, row), row.values().get(2), row.values().get(3).equals("1")));
    }
    return new Labelled(records, labels, votes);
  }

  private static Pair pair(Records records, Entry row) {
    return Pair.of(find(records, row.values().get(0), 0), find(records, row.values().get(1), 0));
  }

  private static int find(Records records, String id, int firstSource) {
    return IntStream.range(firstSource, records.sources().size())
        .flatMap(source -> records.find(source, id).stream())
        .findFirst()
        .orElseThrow();
  }

  private static Source filter(Source source, String name, Predicate<Entry> kept) {
    return new Source(name, source.columns(), source.entries().stream().filter(kept).toList());
  }

  private static Source columns(Source source, int from, int to) {
    return new Source(
        source.name(),
        source.columns().subList(from, to),
        source.entries().stream()
            .map(e -> new Entry(e.id(), e.values().subList(from, to)))
            .toList());
  }

  private Source read(String file) {
    return Sources.read(List.of(folder.resolve(file).toString()), null, Progress.NONE).get(0);
  }

  /** Returns each true pair as an entry with the left id, whose one value is the right id. */
  private List<Entry> matches(String set) {
    return read(set + "/matches.csv").entries();
  }
}
