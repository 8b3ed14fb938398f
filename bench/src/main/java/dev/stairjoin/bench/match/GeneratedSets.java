package dev.stairjoin.bench.match;

import dev.stairjoin.match.record.Entry;
import dev.stairjoin.match.record.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** Sets of many kinds and shapes, which keep the matcher from fitting the public ones alone. */
final class GeneratedSets {
  static final List<String> KINDS = List.of("places", "people", "papers", "products");

  private final Dice dice;

  GeneratedSets(long seed) {
    dice = new Dice(seed);
  }

  /** Returns each shape of each kind, with about so many records. */
  List<Trial> all(int size) {
    List<Trial> trials = new ArrayList<>();
    for (String kind : KINDS) {
      trials.add(files(kind + ", two files", world(kind, size), size, 2, 0.6));
      trials.add(files(kind + ", three files", world(kind, size), size, 3, 0.6));
      trials.add(
          oneFile(kind + ", one file", world(kind, size), size, () -> dice.chance(0.2) ? 2 : 1));
      trials.add(
          oneFile(kind + ", up to 30 copies", world(kind, size), size, () -> 1 + dice.skewed(30)));
      trials.add(oneFile(kind + ", no duplicates", world(kind, size), size, () -> 1));
    }
    return trials;
  }

  /** Returns files of 2 to 20 records, each to be de-duplicated on its own. */
  List<Trial> tiny(String kind, int count) {
    List<Trial> trials = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      trials.add(oneFile(kind, world(kind, 400), 2 + i % 19, () -> dice.chance(0.3) ? 2 : 1));
    }
    return trials;
  }

  Trial places(int size) {
    return oneFile(
        "places", new Places(dice, size), size, () -> dice.chance(0.3) ? 2 + dice.below(2) : 1);
  }

  private World world(String kind, int size) {
    return switch (kind) {
      case "places" -> new Places(dice, size);
      case "people" -> new People(dice);
      case "papers" -> new Papers(dice);
      default -> new Products(dice);
    };
  }

  private static Trial oneFile(String name, World world, int size, IntSupplier copies) {
    List<Entry> entries = new ArrayList<>();
    for (int entity = 0; entries.size() < size; entity++) {
      Supplier<List<String>> writer = world.next();
      for (int copy = copies.getAsInt(); copy > 0 && entries.size() < size; copy--) {
        entries.add(new Entry(entity + "-" + copy, writer.get()));
      }
    }
    return trial(name, List.of(new Source("list", world.columns(), entries)), false);
  }

  private Trial files(String name, World world, int size, int count, double coverage) {
    List<List<Entry>> files = new ArrayList<>();
    while (files.size() < count) {
      files.add(new ArrayList<>());
    }
    for (int entity = 0; entity < size / (count * coverage); entity++) {
      Supplier<List<String>> writer = world.next();
      for (List<Entry> file : files) {
        if (dice.chance(coverage)) {
          file.add(new Entry(entity + "-1", writer.get()));
        }
      }
    }
    List<Source> sources = new ArrayList<>();
    files.forEach(file -> sources.add(new Source("list" + sources.size(), world.columns(), file)));
    return trial(name, sources, true);
  }

  private static Trial trial(String name, List<Source> sources, boolean uniqueSources) {
    return Trial.of(name, sources, uniqueSources, (source, id) -> entity(id));
  }

  static String entity(String id) {
    return id.substring(0, id.indexOf('-'));
  }
}
