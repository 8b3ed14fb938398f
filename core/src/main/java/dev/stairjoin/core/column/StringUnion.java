package dev.stairjoin.core.column;

import dev.stairjoin.core.Parallel;
import java.util.Arrays;
import java.util.List;

/**
 * Merges lists of strings into one without repeats, in order of first appearance.
 *
 * <p>Strings are split by hash into partitions whose tables fit in the cache, and the partitions
 * are searched for repeats on all cores. An <i>entry</i> is a position in the lists laid end to
 * end.
 */
final class StringUnion {
  private static final int PARTITION_SIZE = 1 << 15;
  private static final int MAX_PARTITIONS = 256;

  private final List<PackedStrings> lists;
  private final int[] starts;
  private final int partitions;
  private final PackedStrings merged = new PackedStrings();

  /** For each entry: at first the earliest equal entry, in the end its position in the result. */
  private final int[] positions;

  StringUnion(List<PackedStrings> lists) {
    this.lists = lists;
    starts = new int[lists.size() + 1];
    for (int l = 0; l < lists.size(); l++) {
      starts[l + 1] = Math.addExact(starts[l], lists.get(l).size());
    }
    positions = new int[starts[lists.size()]];
    partitions = Math.min(MAX_PARTITIONS, positions.length / PARTITION_SIZE + 1);
    findRepeats();
    int distinct = 0;
    for (int entry = 0; entry < positions.length; entry++) {
      distinct += positions[entry] == entry ? 1 : 0;
    }
    merged.reserve(distinct);
    for (int l = 0; l < lists.size(); l++) {
      appendNew(lists.get(l), starts[l]);
    }
  }

  PackedStrings strings() {
    return merged;
  }

  /** Returns where a string of one of the lists is in the result. */
  int position(int list, int index) {
    return positions[starts[list] + index];
  }

  private void findRepeats() {
    Split[] splits = new Split[lists.size()];
    Parallel.each(splits.length, l -> splits[l] = split(lists.get(l)));
    Parallel.each(partitions, partition -> findRepeats(splits, partition));
  }

  /**
   * One list grouped by partition. The text is copied, so that a partition reads it in sequence.
   */
  private static final class Split {
    final PackedStrings strings = new PackedStrings();
    final int[] indexes;
    final int[] ends;

    Split(int size, int partitions) {
      indexes = new int[size];
      ends = new int[partitions + 1];
    }
  }

  private Split split(PackedStrings list) {
    Split split = new Split(list.size(), partitions);
    int[] partitionOf = new int[list.size()];
    for (int i = 0; i < partitionOf.length; i++) {
      // The top bits, because the tables use the bottom ones.
      int hash = StringIndex.hash(list.page(i), list.start(i), list.end(i));
      partitionOf[i] = ((hash >>> 16) * partitions) >>> 16;
      split.ends[partitionOf[i] + 1]++;
    }
    for (int partition = 0; partition < partitions; partition++) {
      split.ends[partition + 1] += split.ends[partition];
    }
    for (int i = 0; i < partitionOf.length; i++) {
      split.indexes[split.ends[partitionOf[i]]++] = i;
    }
    split.strings.reserve(list.size());
    for (int i : split.indexes) {
      split.strings.add(list.page(i), list.start(i), list.end(i));
    }
    return split;
  }

  private void findRepeats(Split[] splits, int partition) {
    int expected = positions.length / partitions;
    PackedStrings different = new PackedStrings();
    different.reserve(expected);
    StringIndex seen = new StringIndex(different, expected);
    int[] earliest = new int[expected];
    int distinct = 0;
    for (int l = 0; l < splits.length; l++) {
      Split split = splits[l];
      PackedStrings list = split.strings;
      for (int at = partition == 0 ? 0 : split.ends[partition - 1];
          at < split.ends[partition];
          at++) {
        int i = split.indexes[at];
        int id = seen.intern(list.page(at), list.start(at), list.end(at));
        if (id == distinct) {
          if (distinct == earliest.length) {
            earliest = Arrays.copyOf(earliest, Capacity.after(distinct));
          }
          earliest[distinct++] = starts[l] + i;
        }
        positions[starts[l] + i] = earliest[id];
      }
    }
  }

  private void appendNew(PackedStrings list, int start) {
    for (int i = 0; i < list.size(); i++) {
      int earliest = positions[start + i];
      if (earliest == start + i) {
        positions[earliest] = merged.size();
        merged.add(list.page(i), list.start(i), list.end(i));
      } else {
        positions[start + i] = positions[earliest];
      }
    }
  }
}
