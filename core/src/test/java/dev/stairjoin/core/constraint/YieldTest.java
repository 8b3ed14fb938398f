package dev.stairjoin.core.constraint;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.both;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.lessThan;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YieldTest {
  @ParameterizedTest
  @CsvSource({"10, 0.5", "10, 0.1", "1, 0.1", "100, 0.05"})
  void theResultsNeededHoldKThatPassAboutNineteenTimesInTwenty(int k, double rate) {
    Random random = new Random(k);
    long needed = (long) Yield.resultsNeeded(k, rate);
    int enough = 0;
    for (int trial = 0; trial < 2000; trial++) {
      enough += random.doubles(needed).filter(x -> x < rate).count() >= k ? 1 : 0;
    }
    assertThat(enough / 2000.0, both(greaterThan(0.93)).and(lessThan(0.99)));
  }

  @Test
  void aSmallSampleGivesALowerRate() {
    assertThat(new Yield(10, 5).lowRate(), both(greaterThan(0.2)).and(lessThan(0.3)));
    assertThat(new Yield(10_000, 5000).lowRate(), both(greaterThan(0.49)).and(lessThan(0.5)));
  }
}
