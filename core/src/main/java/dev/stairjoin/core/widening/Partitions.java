package dev.stairjoin.core.widening;

import dev.stairjoin.core.disk.Region;
import dev.stairjoin.core.disk.Scratch;
import dev.stairjoin.core.join.Equality;
import dev.stairjoin.core.join.JoinKey;
import dev.stairjoin.core.join.KeyIndex;
import dev.stairjoin.core.join.OpenBranch;
import dev.stairjoin.core.join.Prefix;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The candidates of a round, split by the hash of a join key so that only rows of the same
 * partition can join. Inputs that lack the key are whole in every partition.
 */
final class Partitions implements AutoCloseable {
  private final OpenBranch branch;
  private final int count;

  /** By input, its rows partition after partition, each in rank order. Null if it is whole. */
  private final @Nullable Region[] rows;

  private final int[][] starts;
  private @Nullable Scratch file;

  /** Makes partitions of a little under {@code size} rows an input, if the keys spread evenly. */
  Partitions(OpenBranch branch, int size) {
    this.branch = branch;
    rows = new Region[branch.inputCount()];
    starts = new int[branch.inputCount()][];
    Map<Integer, IntToLongFunction> codes = widestKey();
    int[] counts =
        codes.keySet().stream().mapToInt(i -> branch.prefix(i).count()).sorted().toArray();
    // If all but one input fit, scanning that one past them in slices is linear already.
    boolean worthwhile = counts.length > 1 && counts[counts.length - 2] > size;
    count = worthwhile ? (int) (counts[counts.length - 1] * 1.1 / size) + 1 : 1;
    if (worthwhile) {
      codes.forEach(this::split);
    }
  }

  int count() {
    return count;
  }

  int size(int input, int partition) {
    return rows[input] == null
        ? branch.prefix(input).count()
        : starts[input][partition + 1] - starts[input][partition];
  }

  int row(int input, int partition, int index) {
    Region split = rows[input];
    return split == null
        ? branch.prefix(input).candidate(index)
        : split.intAt((long) starts[input][partition] + index);
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }

  /** Returns, by input, the codes of the key that the most candidates share. */
  private Map<Integer, IntToLongFunction> widestKey() {
    Map<Integer, IntToLongFunction> widest = Map.of();
    for (int hub = 0; hub < branch.inputCount(); hub++) {
      for (int spoke = 0; spoke < branch.inputCount(); spoke++) {
        Map<Integer, IntToLongFunction> codes = sharing(hub, spoke);
        widest = candidates(codes) > candidates(widest) ? codes : widest;
      }
    }
    return widest;
  }

  /** The key between two inputs, with any others that join the hub on the same columns. */
  private Map<Integer, IntToLongFunction> sharing(int hub, int spoke) {
    Map<Integer, IntToLongFunction> codes = new TreeMap<>();
    List<Integer> columns = hubColumns(between(hub, spoke));
    for (int other = 0; other < branch.inputCount() && !columns.isEmpty(); other++) {
      List<Equality> equalities = between(hub, other);
      if (other == spoke || (!columns.contains(-1) && columns.equals(hubColumns(equalities)))) {
        JoinKey key = branch.key(equalities);
        codes.put(other, row -> key.code(true, row));
        codes.put(hub, row -> key.code(false, row));
      }
    }
    return codes;
  }

  private List<Equality> between(int hub, int spoke) {
    return branch.branch().equalities().stream()
        .filter(equality -> hub != spoke && equality.inputs() == (1 << hub | 1 << spoke))
        .map(equality -> equality.towards(hub))
        .toList();
  }

  private static List<Integer> hubColumns(List<Equality> equalities) {
    return equalities.stream().map(equality -> equality.right().column()).toList();
  }

  private long candidates(Map<Integer, IntToLongFunction> codes) {
    return codes.keySet().stream().mapToLong(input -> branch.prefix(input).count()).sum();
  }

  /** A counting sort into the file. */
  private void split(int input, IntToLongFunction codes) {
    Prefix prefix = branch.prefix(input);
    int[] ends = new int[count + 1];
    for (int i = 0; i < prefix.count(); i++) {
      ends[partition(codes.applyAsLong(prefix.candidate(i))) + 1]++;
    }
    for (int partition = 0; partition < count; partition++) {
      ends[partition + 1] += ends[partition];
    }
    starts[input] = ends.clone();
    if (file == null) {
      file = branch.execution().scratches().open();
    }
    Region split = file.allocate((long) prefix.count() * Integer.BYTES);
    for (int i = 0; i < prefix.count(); i++) {
      int row = prefix.candidate(i);
      split.setInt(ends[partition(codes.applyAsLong(row))]++, row);
    }
    rows[input] = split;
  }

  /** Takes the top bits of the hash, because an index uses the bottom ones. */
  private int partition(long code) {
    branch.execution().poll();
    return (int) (((KeyIndex.scramble(code) >>> 32) * count) >>> 32);
  }
}
