package dev.stairjoin.core.join;

import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.input.RankedInput;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** Carries out an {@link Exclusion}. Absence can be shown only by indexing the whole input. */
final class PartnerIndex {
  private final Exclusion exclusion;
  private final int slot;
  private final Prefix[] prefixes;
  private final Partners partners;

  PartnerIndex(Exclusion exclusion, Prefix[] own, Execution execution) {
    this.exclusion = exclusion;
    this.slot = own.length;
    Input input = exclusion.input();
    Prefix all =
        new Prefix(slot, RankedInput.asStored(input.table().table()), input.filter(), execution);
    exclusion.keys().forEach(key -> all.addKey(key.right(), true));
    all.scanTo(all.size());
    execution.profile().reached(input.source(), all.size());
    prefixes = Arrays.copyOf(own, slot + 1);
    prefixes[slot] = all;
    JoinKey key = new JoinKey(exclusion.keys(), prefixes);
    // A round of the join itself may be using all of its own share.
    partners =
        all.count() <= execution.indexRows() / 2
            ? inMemory(new KeyIndex(key.codes(false, all.candidates(), all.count()), all.count()))
            : onDisk(new DiskIndex(all, key, execution));
  }

  /** The candidates that may have a code. */
  private interface Partners {
    boolean anyPasses(long code, IntPredicate test);
  }

  private static Partners inMemory(KeyIndex index) {
    return (code, test) -> {
      int group = index.find(code);
      if (group != KeyIndex.NONE) {
        for (int place = index.start(group); place < index.end(group); place++) {
          if (test.test(index.entry(place))) {
            return true;
          }
        }
      }
      return false;
    };
  }

  private static Partners onDisk(DiskIndex index) {
    return (code, test) -> {
      int candidate = index.first(code);
      while (candidate >= 0 && !test.test(candidate)) {
        candidate = index.next(candidate);
      }
      return candidate >= 0;
    };
  }

  /** The bit set of the branch's own inputs that the test reads. */
  int inputs() {
    Expression condition = exclusion.condition();
    int inputs = condition == null ? 0 : condition.inputs();
    for (Equality key : exclusion.keys()) {
      inputs |= key.inputs();
    }
    return inputs & ~(1 << slot);
  }

  /** Returns the test that a tuple of scanned rows has no partner. */
  Predicate<int[]> bind() {
    JoinKey key = new JoinKey(exclusion.keys(), prefixes);
    Expression condition = exclusion.condition();
    Evaluator rest =
        condition == null
            ? null
            : condition.bind(Arrays.stream(prefixes).map(Prefix::table).toArray(Table[]::new));
    return tuple ->
        !partners.anyPasses(
            key.leftCode(tuple),
            candidate -> {
              tuple[slot] = prefixes[slot].candidate(candidate);
              return key.holds(tuple) && (rest == null || rest.test(tuple));
            });
  }
}
