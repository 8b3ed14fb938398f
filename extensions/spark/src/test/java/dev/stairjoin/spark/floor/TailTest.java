package dev.stairjoin.spark.floor;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;

import java.util.NavigableMap;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TailTest {
  @Test
  void mergedSketchesPlaceEveryDepthWithinAThirdOfItself() {
    int count = 1_000_000;
    SplittableRandom random = new SplittableRandom(1);
    Tail[] parts = {new Tail(), new Tail()};
    for (int depth = 0; depth < count; depth++) {
      parts[depth % 2].add(-depth, random.nextLong());
    }
    parts[0].addAll(parts[1]);
    NavigableMap<Long, Double> rungs = parts[0].byDepth(count);
    for (long depth = 1; depth < count; depth *= 3) {
      assertThat(
          -rungs.floorEntry(depth).getValue(), closeTo(depth, depth < 512 ? 0 : depth / 3.0));
    }
  }
}
