package dev.stairjoin.bench.match;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Invented citations. Some papers follow up the previous one, and editorials share a title. */
final class Papers implements World {
  private final Dice dice;
  private List<String> lastTitle = List.of();
  private List<String> lastAuthors = List.of();

  Papers(Dice dice) {
    this.dice = dice;
  }

  @Override
  public List<String> columns() {
    return List.of("title", "authors", "venue", "year");
  }

  @Override
  public Supplier<List<String>> next() {
    boolean followsUp = lastTitle.size() > 2 && dice.chance(0.1);
    List<String> title = new ArrayList<>(followsUp ? lastTitle.subList(0, 3) : List.of());
    Stream.generate(() -> dice.word(7, 8000)).limit(3 + dice.below(5)).forEach(title::add);
    if (dice.chance(0.02)) {
      title.clear();
      title.add("Editorial");
    }
    List<String> authors =
        followsUp
            ? lastAuthors
            : Stream.generate(() -> dice.word(6, 500) + " " + dice.word(5, 5000))
                .limit(1 + dice.below(4))
                .toList();
    lastTitle = title;
    lastAuthors = authors;
    String venue = dice.word(8, 8);
    String year = String.valueOf(1990 + dice.below(20));
    return () -> {
      boolean initials = dice.chance(0.4);
      List<String> names =
          authors.stream().map(a -> initials ? a.replaceFirst("(.)\\S*", "$1.") : a).toList();
      int length = title.size() > 5 && dice.chance(0.1) ? title.size() - 2 : title.size();
      return List.of(
          dice.slip(String.join(" ", title.subList(0, length)), 0.2),
          dice.orMissing(dice.slip(String.join(", ", names), 0.1), 0.05),
          dice.orMissing(
              dice.chance(0.5) ? venue : "Proceedings of the " + venue + " Conference", 0.2),
          dice.orMissing(year, 0.15));
    };
  }
}
