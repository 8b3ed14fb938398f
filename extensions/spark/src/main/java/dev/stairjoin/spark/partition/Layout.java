package dev.stairjoin.spark.partition;

import dev.stairjoin.spark.partition.JoinKey.Side;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of a round are placed, so that each combination that may join meets in exactly one
 * partition. Some inputs are split, and every partition reads the whole of each of the others.
 *
 * @param split by input, the values by whose hash it is split. A lone input that has none stays in
 *     the partitions of its scan.
 * @param partitions how many there are, if inputs are split by hash
 */
record Layout(Map<Integer, List<Expression>> split, int partitions) {
  private static final long PARTITION_BYTES = 32L << 20;

  /** Fewer bytes than this are not worth a task of their own, even if a core is idle. */
  private static final long LEAST_PARTITION_BYTES = 1L << 20;

  /** Inputs this small are copied to spare a large one its shuffle. */
  private static final long CHEAP_COPY_BYTES = 16L << 20;

  private static final long MOST_COPY_BYTES = 128L << 20;

  /**
   * Returns the layout that copies least, or null if even that copies too much.
   *
   * @param bytes by input, the heap that its rows are expected to take
   */
  static @Nullable Layout of(List<JoinKey> keys, long[] bytes, int cores) {
    int largest =
        IntStream.range(0, bytes.length)
            .boxed()
            .max(Comparator.comparingLong(input -> bytes[input]))
            .orElseThrow();
    long total = IntStream.range(0, bytes.length).mapToLong(input -> bytes[input]).sum();
    long others = total - bytes[largest];
    List<Map<Integer, Expression>> classes = classes(keys);
    Set<Integer> hashed =
        classes.stream()
            .map(Map::keySet)
            .max(Comparator.comparingLong(inputs -> sum(inputs, bytes)))
            .orElse(Set.of());
    long covered = sum(hashed, bytes);
    if (covered <= bytes[largest]
        || (others <= CHEAP_COPY_BYTES && bytes[largest] > 4 * PARTITION_BYTES)) {
      return others > MOST_COPY_BYTES ? null : new Layout(Map.of(largest, List.of()), 0);
    }
    if (total - covered > MOST_COPY_BYTES) {
      return null;
    }
    // Every key that these inputs share is used, since any one may have few values.
    Map<Integer, List<Expression>> split = new TreeMap<>();
    for (Map<Integer, Expression> equal : classes) {
      if (equal.keySet().containsAll(hashed)) {
        hashed.forEach(i -> split.computeIfAbsent(i, k -> new ArrayList<>()).add(equal.get(i)));
      }
    }
    long busy = Math.min(cores, covered / LEAST_PARTITION_BYTES);
    return new Layout(split, (int) Math.max(1 + covered / PARTITION_BYTES, busy));
  }

  private static long sum(Set<Integer> inputs, long[] bytes) {
    return inputs.stream().mapToLong(input -> bytes[input]).sum();
  }

  /** Groups the expressions that the keys make equal, and gives one for each input of a group. */
  private static List<Map<Integer, Expression>> classes(List<JoinKey> keys) {
    List<List<Side>> groups = new ArrayList<>();
    for (JoinKey key : keys) {
      List<Side> merged = new ArrayList<>(List.of(key.left(), key.right()));
      for (List<Side> group : List.copyOf(groups)) {
        if (group.stream().anyMatch(s -> s.isSameAs(key.left()) || s.isSameAs(key.right()))) {
          merged.addAll(group);
          groups.remove(group);
        }
      }
      groups.add(merged);
    }
    List<Map<Integer, Expression>> classes = new ArrayList<>();
    for (List<Side> group : groups) {
      Map<Integer, Expression> byInput = new TreeMap<>();
      group.forEach(side -> byInput.putIfAbsent(side.input(), side.value()));
      classes.add(byInput);
    }
    return classes;
  }
}
