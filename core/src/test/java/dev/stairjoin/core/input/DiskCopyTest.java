package dev.stairjoin.core.input;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.column.Ranking;
import dev.stairjoin.core.column.SpillingBuilder;
import dev.stairjoin.core.column.Table;
import dev.stairjoin.core.disk.Scratches;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class DiskCopyTest {
  private static final int ROWS = 150_000;

  @Test
  void ranksStayTheSameWhenTheHeadGivesWayToAnExternalSort() {
    try (Scratches files = new Scratches()) {
      SplittableRandom random = new SplittableRandom(1);
      SpillingBuilder scores = new SpillingBuilder(ColumnType.DOUBLE, 1 << 16, files);
      SpillingBuilder names = new SpillingBuilder(ColumnType.STRING, 1 << 16, files);
      for (int row = 0; row < ROWS; row++) {
        scores.addDouble(random.nextInt(100));
        names.add(row % 9 == 0 ? null : "n" + row % 1000);
      }
      Column score = scores.build();
      Table table = new Table(List.of(score, names.build(), Column.rowNumbers(ROWS)), ROWS);
      assertThat(table.isMapped(), is(true));
      int[] expected = new Ranking(score, false, false).first(ROWS);
      DiskCopy copy = new DiskCopy(table, score, false, false);
      BitSet hot = BitSet.valueOf(new long[] {0b011});
      int[] polls = {0};
      Runnable cancelsMidway =
          () -> {
            if (++polls[0] == 2) {
              throw new CancellationException();
            }
          };
      assertThrows(CancellationException.class, () -> copy.prefix(ROWS, hot, cancelsMidway));
      for (int rows : new int[] {1000, ROWS}) {
        Table prefix = copy.prefix(rows, hot, () -> {});
        assertThat(prefix.column(1).isMapped(), is(rows == ROWS));
        for (int rank = 0; rank < rows; rank++) {
          for (int c = 0; c < 3; c++) {
            assertThat(prefix.column(c).get(rank), is(table.column(c).get(expected[rank])));
          }
        }
      }
    }
  }
}
