package dev.stairjoin.it.match;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The example in examples/hotels, from the two files to its ranked join. */
@Timeout(120)
class HotelsTest {
  @TempDir Path folder;

  private static List<String> truth() throws IOException {
    return Files.readAllLines(Cli.HOTELS.resolve("same.csv")).stream().skip(1).toList();
  }

  @Test
  void reviewFindsEveryHotelAndTheJoinRanksThem() throws Exception {
    Path store = folder.resolve("hotels.db");
    Path pairs = folder.resolve("pairs.csv");
    Path merged = folder.resolve("merged.csv");
    List<String> truth = truth();
    Cli first = Cli.matchHotels(store, "--answers", 1);
    assertThat(first.out(), is(""));
    assertThat(
        first.err(), allOf(startsWith("53 records of alpha, beta"), containsString("waiting")));

    try (Serving review = new Serving(store, "--reviewers", "you")) {
      review
          .reviewer("you")
          .answerAll(
              pair ->
                  truth.contains(pair.at("/left/id").asText() + "," + pair.at("/right/id").asText())
                      ? "same"
                      : "different");
    }
    Cli.succeed("match", "--store", store, "--output", pairs, "--merged", merged);

    List<String> lines = Files.readAllLines(pairs);
    assertThat(lines.get(0), is("left_source,left_id,right_source,right_id,conf"));
    assertThat(
        lines.stream()
            .skip(1)
            .map(l -> l.replaceFirst("alpha,(\\d+),beta,(\\d+),.*", "$1,$2"))
            .toList(),
        is(truth));
    List<String> entities = Files.readAllLines(merged);
    assertThat(entities, hasSize(1 + 53 - truth.size()));
    assertThat(
        entities,
        hasItems(
            "cluster_id,alpha_ids,beta_ids,name,address,town,phone,lat,lon,price,rating",
            "9,9,8,Old Granary Rooms,2 Corn Yard,Thornby Cross,'+44 1632 960209,53.1502,-2.0468,72,4.4"));

    Cli top =
        Cli.succeed(store, Cli.HOTELS, "-f", Cli.HOTELS.resolve("top.sql"), "--format", "csv");
    assertThat(top.out().lines().toList(), hasSize(1 + 5));
    assertThat(
        top.out(), allOf(containsString("Lantern House B&B"), not(containsString("Priory"))));
  }

  @Test
  void verdictsRetrainTheMatcherAndOutliveAChangeOfOrder() throws Exception {
    Path store = folder.resolve("hotels.db");
    Cli.matchHotels(store, "--answers", 1, "--budget", 2);
    String unasked = "SELECT left_id, right_id, prior FROM pairs WHERE task_id IS NULL";
    List<String> before = Scored.rows(store, unasked);
    try (Serving review = new Serving(store, "--reviewers", "you")) {
      assertThat(review.reviewer("you").answerAll(pair -> "different"), is(2));
    }
    assertThat(Scored.rows(store, unasked), is(not(before)));

    List<String> verdicts = Scored.rows(store, "SELECT left_id, right_id FROM tasks");
    Cli.succeed(
        "match",
        Cli.HOTELS.resolve("beta.csv"),
        Cli.HOTELS.resolve("alpha.csv"),
        "--store",
        store,
        "--budget",
        0);
    assertThat(
        Scored.rows(store, "SELECT right_id, left_id FROM pairs WHERE state = 'different'"),
        containsInAnyOrder(verdicts.toArray()));
    assertThat(Scored.rows(store, "SELECT DISTINCT left_source FROM tasks"), contains("beta"));
  }

  @Test
  void oneFileIsDeduplicatedAndItsTextCanBeKeptAsItIs() throws Exception {
    String twin = "The Copper Kettle Inn,12 Mill Lane,Ashwick Vale,01632 960101,52.4101,-1.2203,84";
    Path file =
        Files.writeString(
            folder.resolve("all.csv"),
            Files.readString(Cli.HOTELS.resolve("alpha.csv"))
                + "x1,"
                + twin
                + "\nx2,=Kiln,,,,,,\n");
    Path merged = folder.resolve("merged.csv");
    Cli.succeed("match", file, "--store", folder.resolve("s.db"), "--merged", merged, "--raw-text");
    assertThat(
        Files.readAllLines(merged), hasItems(is("1,1|x1," + twin), endsWith(",x2,=Kiln,,,,,,")));
  }
}
