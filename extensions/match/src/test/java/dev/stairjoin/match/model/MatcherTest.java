package dev.stairjoin.match.model;

import static dev.stairjoin.match.record.Lists.pair;
import static dev.stairjoin.match.record.Lists.records;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.match.record.Pair;
import dev.stairjoin.match.record.Records;
import dev.stairjoin.storage.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatcherTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "name|address|city; Hôtel Bellevue|12 Rue du Lac|Annecy; BELLEVUE HOTEL|Rue du Lac 12|Annecy",
        "name|phone; Sea View Lodge|+44 20 7946 0001; Seaview Lodge|(020) 7946-0001",
        "name|address; Copper Kettle|5 Second Avenue; The Coper Kettle|5 2nd Ave.",
        "name|lat|lon; Old Forge|51.50070|-0.12460; Old Forge Inn|51,50075|-0,12466",
        "first_name|surname|dob; Marta|Quill|1980-01-02; Quill|Marta|2 Jan 1980",
        "title|price; Zento WH-1000XM4 Headphones|$279; Zento WH1000XM4 wireless headphones|275.00",
        "patient_fname|lname1|d|m|y; Marta|Quill|21|3|1980; Marta|Quil|21|03|1980",
        "company; Société Brumel; Societe Brumel SA",
        "name|address; Гостиница Волна|ул. Речная 5; гостиница «Волна»|Речная, 5"
      })
  void spellingsOfOneEntityAreMerged(String columns, String one, String other) {
    assertThat(advised(two(columns, one, other), false, Advice.MERGE), contains("a-b"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "name|address|city; Royal Oak|3 Mill Lane|Hull; Royal Oak|3 Mill Lane|Exeter",
        "name|address|city; Bean There|3 Mill Lane|Hull; Bean There|80 Dock Road|Hull",
        "name|lat|lon; Bean There|51.5007|-0.1246; Bean There|51.5301|-0.1000",
        "name|address|phone; Kings Arms|1 Market St|555-0101; Queens Arms|1 Market St|555-0101",
        "name|city; Terminal 2|Leeds; Terminal 3|Leeds",
        "first_name|surname|dob|street; Anna|Lee|2001-04-04|2 Elm Rd; Emma|Lee|2001-04-04|2 Elm Rd",
        "title|price; Zento WH-1000XM4 Headphones|279; Zento WH-1000XM5 Headphones|279",
        "title|price; Pear Phone 13 128GB Black|699; Pear Phone 13 128GB White|699",
        "fname|lname|y|m|d; Anna|Lee|1980|11|21; Anna|Lee|1981|12|22",
        "name|phone|city; Old Mill|n/a|; Ivy Bush|n/a|",
        "name|city; |; |"
      })
  void lookAlikesAreNotMerged(String columns, String one, String other) {
    assertThat(advised(two(columns, one, other), false, Advice.MERGE), is(empty()));
  }

  @Test
  void aDateOfBirthInThreeColumnsCountsAsInOne() {
    Records split = two("fname|lname|y|m|d", "Anna|Lee|1980|11|21", "Ana|Lee|1980|4|21");
    Records whole = two("fname|lname|dob", "Anna|Lee|1980-11-21", "Ana|Lee|1980-04-21");
    List<ScoredPair> scores = Matcher.of(whole, false, Progress.NONE).score(Map.of());
    assertThat(scores.get(0).probability(), greaterThan(0.5));
    assertThat(Matcher.of(split, false, Progress.NONE).score(Map.of()), is(scores));
  }

  @Test
  void aDoubtfulPairIsAskedAbout() {
    Records records =
        records(
            "id|name|address\na|The Green Dragon|Back Lane, Hobbiton",
            "id|name|address\nb|Green Dragon Inn|Hobbiton, The Shire");
    assertThat(advised(records, true, Advice.ASK), contains("a-b"));
  }

  @Test
  void oneFileMaySplitWhatAnotherJoins() {
    Records records =
        records(
            "id|name|address\na|Marta Quill|12 High St, Leeds LS1 4AB\nb|Ivo Brand|3 Low Rd, York",
            "id|first|last|street|city|zip\nc|Marta|Quill|12 High Street|Leeds|LS1 4AB");
    assertThat(advised(records, true, Advice.MERGE), contains("a-c"));
  }

  @Test
  void filesWithNothingToCompareAreRefused() {
    Records records = records("id|name\na|Old Mill", "id|price\nb|3");
    Exception e = assertThrows(StairjoinException.class, () -> score(records, false, Map.of()));
    assertThat(e.getMessage(), containsString("--on"));
  }

  @Test
  void anEmptyFileHasNoPairs() {
    assertThat(score(records("id|name"), false, Map.of()), is(empty()));
  }

  @Test
  void aTieUnderUniqueSourcesIsAskedAboutAndAVerdictSettlesItsRival() {
    Records records = records("id|name\nl|Red Lion", "id|name\nr1|Red Lion\nr2|Red Lion");
    assertThat(advised(records, true, Advice.ASK), contains("l-r1", "l-r2"));
    for (boolean same : List.of(true, false)) {
      ScoredPair rival =
          score(records, true, Map.of(pair(records, "l", "r1"), same)).stream()
              .filter(scored -> scored.pair().equals(pair(records, "l", "r2")))
              .findFirst()
              .orElse(null);
      assertThat(rival != null && rival.advice() == Advice.MERGE, is(!same));
    }
  }

  @Test
  void partnersThatCouldBeSwappedAreNotMerged() {
    Records records =
        records(
            "id|name|price\na|Red Lion|100\nb|Red Lion|104",
            "id|name|price\nc|Red Lion|101\nd|Red Lion|105");
    assertThat(advised(records, true, Advice.MERGE), is(empty()));
  }

  @Test
  void verdictsMoveSimilarPairs() {
    StringBuilder file = new StringBuilder("id|name|address");
    for (char c = 'a'; c <= 'l'; c++) {
      String row = "\n%1$s%2$d|%3$s %4$s|%5$d %3$s Road";
      file.append(row.formatted(c, 1, ("" + c).repeat(5), "Annex", (int) c));
      file.append(row.formatted(c, 2, ("" + c).repeat(5), "Lodge", (int) c));
    }
    Records records = records(file.toString());
    List<Double> last = new ArrayList<>();
    for (boolean same : List.of(true, false)) {
      Map<Pair, Boolean> verdicts = new HashMap<>();
      "abcdefghijk"
          .chars()
          .forEach(c -> verdicts.put(pair(records, (char) c + "1", (char) c + "2"), same));
      last.add(
          score(records, false, verdicts).stream()
              .filter(scored -> scored.pair().equals(pair(records, "l1", "l2")))
              .mapToDouble(ScoredPair::probability)
              .sum());
    }
    assertThat(last.get(0), greaterThan(0.8));
    assertThat(last.get(1), lessThan(0.1));
  }

  @Test
  void aVerdictOnAPairThatBlockingMissedIsKept() {
    Records records = records("id|name\na|Old Mill\nb|Ivy Bush");
    List<ScoredPair> pairs = score(records, false, Map.of(new Pair(0, 1), true));
    assertThat(pairs.stream().map(ScoredPair::advice).toList(), contains(Advice.MERGE));
  }

  @Test
  void manyCopiesNeedFewPairs() {
    StringBuilder file = new StringBuilder("id|name|city");
    for (int i = 0; i < 3000; i++) {
      file.append("\n").append(i).append("|Red Lion|Leeds");
    }
    Records records = records(file.toString());
    List<String> merged = advised(records, false, Advice.MERGE);
    assertThat(merged.size(), lessThan(10 * records.size()));
    assertThat(merged.size(), greaterThan(records.size()));
  }

  @Test
  void eachStageReportsItsEnd() {
    List<String> ended = new ArrayList<>();
    Matcher.of(
        two("name", "Old Mill", "Old Mill"),
        false,
        (task, done, total) -> {
          if (done == total) {
            ended.add(task);
          }
        });
    assertThat(ended, hasItems("Indexing", "Finding similar records", "Comparing"));
  }

  private static Records two(String columns, String one, String other) {
    return records("id|" + columns + "\na|" + one + "\nb|" + other);
  }

  private static List<ScoredPair> score(Records records, boolean unique, Map<Pair, Boolean> known) {
    return Matcher.of(records, unique, Progress.NONE).score(known);
  }

  private static List<String> advised(Records records, boolean unique, Advice advice) {
    return score(records, unique, Map.of()).stream()
        .filter(scored -> scored.advice() == advice)
        .map(scored -> records.id(scored.pair().left()) + "-" + records.id(scored.pair().right()))
        .toList();
  }
}
