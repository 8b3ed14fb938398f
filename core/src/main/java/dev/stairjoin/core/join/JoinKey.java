package dev.stairjoin.core.join;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.stairjoin.core.Parallel;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Recoder;
import dev.stairjoin.core.input.Batch;
import dev.stairjoin.core.input.Evaluator;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Equalities, with both sides coded as longs. Rows that join have the same code. The converse holds
 * for a single equality; several are hashed together, and then {@link #holds} has the last word.
 */
public final class JoinKey {
  /** The compact indexes of whole columns. Each goes with its column, or when memory runs short. */
  private static final Cache<Column, KeyIndex> KEPT =
      CacheBuilder.newBuilder().weakKeys().softValues().build();

  /** A smaller index is quicker to build again than it is worth keeping. */
  private static final int LEAST_KEPT = 1 << 16;

  private final Part[] parts;

  private record Part(
      int leftInput, Column left, int rightInput, Column right, @Nullable Recoder recoder) {
    long leftCode(int row) {
      return recoder == null ? left.code(row) : recoder.recode(left.code(row));
    }

    void leftCodes(int[] rows, int from, int to, long[] out) {
      left.codes(rows, from, to, out);
      if (recoder != null && !recoder.isIdentity()) {
        for (int i = from; i < to; i++) {
          out[i] = recoder.recode(out[i]);
        }
      }
    }
  }

  JoinKey(List<Equality> equalities, Prefix[] prefixes) {
    parts = new Part[equalities.size()];
    for (int i = 0; i < parts.length; i++) {
      Equality equality = equalities.get(i);
      int leftInput = equality.left().input();
      int rightInput = equality.right().input();
      Column left = prefixes[leftInput].key(equality.left());
      Column right = prefixes[rightInput].key(equality.right());
      boolean coded = left.type() == ColumnType.STRING || left.type() == ColumnType.OBJECT;
      Recoder recoder = coded ? Recoder.between(left, right) : null;
      parts[i] = new Part(leftInput, left, rightInput, right, recoder);
    }
  }

  public boolean isExact() {
    return parts.length <= 1;
  }

  /** Whether all the equalities hold for a tuple whose right sides are not NULL. */
  public boolean holds(int[] tuple) {
    for (Part part : parts) {
      int row = tuple[part.leftInput];
      if (part.left.isNull(row) || part.leftCode(row) != part.right.code(tuple[part.rightInput])) {
        return false;
      }
    }
    return true;
  }

  /** {@link #holds}, for tuples of candidates, in which no key is NULL. */
  public Evaluator asCondition() {
    return new Evaluator() {
      @Override
      public Object value(int[] tuple) {
        return holds(tuple);
      }

      @Override
      public void tests(Batch batch, boolean[] out) {
        int size = batch.size();
        long[] left = new long[size];
        long[] right = new long[size];
        Arrays.fill(out, 0, size, true);
        for (Part part : parts) {
          part.leftCodes(batch.rows(part.leftInput), 0, size, left);
          part.right.codes(batch.rows(part.rightInput), 0, size, right);
          for (int i = 0; i < size; i++) {
            out[i] &= left[i] == right[i];
          }
        }
      }
    };
  }

  /** Whether two rows of the input on the right have the same key. */
  public boolean isSameRight(int row, int other) {
    for (Part part : parts) {
      if (part.right.code(row) != part.right.code(other)) {
        return false;
      }
    }
    return true;
  }

  /** The code of the left sides, which may read several inputs. */
  public long leftCode(int[] tuple) {
    long code = 0;
    for (Part part : parts) {
      code = append(code, part.leftCode(tuple[part.leftInput]));
    }
    return code;
  }

  /** The code of one row of the only input that the left sides, or else the right sides, read. */
  public long code(boolean left, int row) {
    long code = 0;
    for (Part part : parts) {
      code = append(code, left ? part.leftCode(row) : part.right.code(row));
    }
    return code;
  }

  /** {@link #code} for the first {@code count} of some rows, on all cores. */
  public long[] codes(boolean left, int[] rows, int count) {
    long[] codes = new long[count];
    Parallel.ranges(0, count, (from, to) -> codes(left, rows, from, to, codes));
    return codes;
  }

  /**
   * Indexes the first {@code count} of some rows by the right sides.
   *
   * @param ascending whether the rows are in the order of their numbers
   */
  public KeyIndex index(int[] rows, int count, boolean ascending) {
    boolean whole =
        ascending && count >= LEAST_KEPT && parts.length == 1 && count == parts[0].right.size();
    KeyIndex index = whole ? KEPT.getIfPresent(parts[0].right) : null;
    if (index == null) {
      index = new KeyIndex(codes(false, rows, count), count);
      if (whole && index.isCompact()) {
        KEPT.put(parts[0].right, index);
      }
    }
    return index;
  }

  /** Sets {@code out[i]} to the {@link #code} of {@code rows[i]}. */
  public void codes(boolean left, int[] rows, int from, int to, long[] out) {
    if (parts.length != 1) {
      for (int i = from; i < to; i++) {
        out[i] = code(left, rows[i]);
      }
      return;
    }
    if (left) {
      parts[0].leftCodes(rows, from, to, out);
    } else {
      parts[0].right.codes(rows, from, to, out);
    }
  }

  /** Leaves a first part as it is, since 0 scrambles to 0. */
  private static long append(long code, long part) {
    return KeyIndex.scramble(code) + part;
  }
}
