package dev.stairjoin.bench.match;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Places in invented towns. A fifth are branches of chains, and some share a building. */
final class Places implements World {
  private static final List<String> TRADES =
      Dice.words("Hotel Inn Cafe Bakery Tavern Lodge Grill Pharmacy Garage Market Bistro Books");
  private static final List<String> ROADS = Dice.words("Street Road Avenue Lane");
  private static final List<String> SHORT_ROADS = Dice.words("St. Rd Ave Ln");

  private final Dice dice;
  private final int size;
  private Site last;

  private record Site(int town, String street, int road, String phone, double north, double east) {}

  Places(Dice dice, int size) {
    this.dice = dice;
    this.size = size;
    last = site();
  }

  @Override
  public List<String> columns() {
    return List.of("name", "address", "city", "phone", "lat", "lon");
  }

  @Override
  public Supplier<List<String>> next() {
    List<String> name = new ArrayList<>();
    if (dice.chance(0.2)) {
      int chain = dice.skewed(size / 40 + 1);
      name.addAll(List.of(Dice.spell(1, chain), TRADES.get(chain % TRADES.size())));
    } else {
      for (int i = 1 + dice.below(2); i > 0; i--) {
        name.add(dice.word(2, 30_000));
      }
      name.add(dice.pick(TRADES));
    }
    Site site = dice.chance(0.05) ? last : site();
    last = site;
    return () -> write(name, site);
  }

  private Site site() {
    int town = dice.skewed(size / 200 + 3);
    return new Site(
        town,
        (1 + dice.skewed(300)) + " " + dice.word(3, 2000),
        dice.below(ROADS.size()),
        (200 + town % 700) + dice.digits(7),
        36 + town % 60 * 0.3 + 0.015 * dice.random().nextGaussian(),
        -8 + Math.floorDiv(town, 60) * 0.4 + 0.02 * dice.random().nextGaussian());
  }

  private List<String> write(List<String> words, Site site) {
    List<String> name = new ArrayList<>(words);
    String town = Dice.spell(4, site.town);
    switch (dice.below(12)) {
      case 0 -> name.add(0, "The");
      case 1 -> Collections.rotate(name, 1);
      case 2 -> name.remove(name.size() - 1);
      case 3 -> name.add(town);
      case 4 -> name.replaceAll(word -> word.replace('e', 'é').toUpperCase(Locale.ROOT));
      default -> {}
    }
    String road = (dice.chance(0.5) ? ROADS : SHORT_ROADS).get(site.road);
    String phone =
        dice.slip(site.phone, 0.03)
            .replaceFirst("(...)(...)", dice.pick(List.of("($1) $2-", "+1 $1 $2 ")));
    boolean located = dice.chance(0.85);
    return List.of(
        dice.slip(String.join(" ", name), 0.15),
        dice.orMissing(dice.slip(site.street + " " + road, 0.1), 0.1),
        dice.orMissing(dice.slip(town, 0.03), 0.03),
        dice.orMissing(phone, 0.3),
        located ? degrees(site.north) : "",
        located ? degrees(site.east) : "");
  }

  private String degrees(double exact) {
    return String.valueOf(Math.round(1e5 * (exact + 0.0003 * dice.random().nextGaussian())) / 1e5);
  }
}
