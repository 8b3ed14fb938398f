package dev.stairjoin.bench.match;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Invented products in families, whose members differ in little but a model code or a version. */
final class Products implements World {
  private final Dice dice;
  private String maker = "";
  private List<String> line = List.of();
  private List<String> blurb = List.of();
  private boolean coded;
  private int model;

  Products(Dice dice) {
    this.dice = dice;
  }

  @Override
  public List<String> columns() {
    return List.of("title", "description", "manufacturer", "price");
  }

  @Override
  public Supplier<List<String>> next() {
    if (line.isEmpty() || dice.chance(0.5)) {
      maker = dice.word(9, 150);
      line = List.of(dice.word(10, 20_000), dice.word(11, 300), dice.word(11, 300));
      blurb = Stream.generate(() -> dice.word(12, 5000)).limit(40).toList();
      coded = dice.chance(0.6);
      model = coded ? 100 + dice.below(800) : 0;
    }
    model += 1 + dice.below(coded ? 20 : 2);
    String series = line.get(0).substring(0, 2).toUpperCase(Locale.ROOT);
    String code = coded ? series + "-" + model : model + ".0";
    double price = 10 * Math.exp(4 * dice.random().nextDouble());
    String brand = maker;
    List<String> words = line;
    List<String> features = blurb;
    return () -> write(brand, words, code, features, price);
  }

  private List<String> write(
      String brand, List<String> words, String code, List<String> features, double price) {
    List<String> title = new ArrayList<>(words);
    if (dice.chance(0.3)) {
      title.remove(1 + dice.below(2));
    }
    if (dice.chance(0.4)) {
      title.add(dice.word(12, 100));
    }
    if (dice.chance(0.92)) {
      title.add(1 + dice.below(title.size()), dice.chance(0.5) ? code : code.replace("-", ""));
    }
    if (dice.chance(0.8)) {
      title.add(0, brand);
    }
    List<String> description = new ArrayList<>(features);
    Collections.shuffle(description, dice.random());
    return List.of(
        dice.slip(String.join(" ", title), 0.05),
        dice.orMissing(String.join(" ", description.subList(0, 5 + dice.below(25))), 0.3),
        dice.orMissing(brand, 0.5),
        dice.orMissing(
            String.format(
                Locale.ROOT, "$%.2f", price * Math.exp(0.12 * dice.random().nextGaussian())),
            0.2));
  }
}
