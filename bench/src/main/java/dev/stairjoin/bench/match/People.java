package dev.stairjoin.bench.match;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Invented people, of whom a third join the previous one's household, and some have moved. */
final class People implements World {
  private static final DateTimeFormatter DAY_FIRST = DateTimeFormatter.ofPattern("dd/MM/uuuu");

  private final Dice dice;
  private String surname = "";
  private List<String> home = List.of();

  People(Dice dice) {
    this.dice = dice;
  }

  @Override
  public List<String> columns() {
    return List.of("first_name", "surname", "date_of_birth", "street", "town", "email");
  }

  @Override
  public Supplier<List<String>> next() {
    if (home.isEmpty() || dice.chance(0.67)) {
      surname = dice.word(5, 5000);
      home = address();
    }
    String given = dice.word(6, 500);
    String family = surname;
    List<String> usual = home;
    LocalDate born = LocalDate.of(1940, 1, 1).plusDays(dice.below(25_000));
    String email =
        (given + "." + family + dice.digits(2) + "@example.org").toLowerCase(Locale.ROOT);
    return () -> {
      List<String> address = dice.chance(0.07) ? address() : usual;
      String first = dice.chance(0.07) ? given.charAt(0) + "." : dice.slip(given, 0.12);
      String second = dice.chance(0.02) ? dice.word(5, 5000) : dice.slip(family, 0.12);
      boolean swapped = dice.chance(0.03);
      String date = dice.chance(0.2) ? born.format(DAY_FIRST) : born.toString();
      return List.of(
          dice.orMissing(swapped ? second : first, 0.03),
          swapped ? first : second,
          dice.orMissing(dice.slip(date, 0.06), 0.1),
          dice.orMissing(dice.slip(address.get(0), 0.15), 0.1),
          dice.orMissing(address.get(1), 0.1),
          dice.orMissing(dice.slip(email, 0.05), 0.6));
    };
  }

  private List<String> address() {
    return List.of((1 + dice.skewed(200)) + " " + dice.word(3, 2000) + " Road", dice.word(4, 100));
  }
}
