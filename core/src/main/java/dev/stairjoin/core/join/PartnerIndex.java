package dev.stairjoin.core.join;

import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.input.Evaluator;
import dev.stairjoin.core.input.Expression;
import dev.stairjoin.core.input.RankedInput;
import java.util.Arrays;
import java.util.function.Predicate;

/** Carries out an {@link Exclusion}. Absence can be shown only by indexing the whole input. */
final class PartnerIndex {
  private final Exclusion exclusion;
  private final int slot;
  private final Prefix[] prefixes;
  private final KeyIndex index;

  PartnerIndex(Exclusion exclusion, Prefix[] own, Profile profile) {
    this.exclusion = exclusion;
    this.slot = own.length;
    Input input = exclusion.input();
    Prefix all = new Prefix(slot, RankedInput.asStored(input.table().table()), input.filter());
    exclusion.keys().forEach(key -> all.addKey(key.right(), true));
    all.scanTo(all.size());
    profile.reached(input.source(), all.size());
    prefixes = Arrays.copyOf(own, slot + 1);
    prefixes[slot] = all;
    long[] codes =
        new JoinKey(exclusion.keys(), prefixes).codes(false, all.candidates(), all.count());
    index = new KeyIndex(codes, all.count());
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
    int[] rows = prefixes[slot].candidates();
    return tuple -> {
      int group = index.find(key.leftCode(tuple));
      if (group != KeyIndex.NONE) {
        for (int place = index.start(group); place < index.end(group); place++) {
          tuple[slot] = rows[index.entry(place)];
          if (key.holds(tuple) && (rest == null || rest.test(tuple))) {
            return false;
          }
        }
      }
      return true;
    };
  }
}
