package dev.stairjoin.core.input;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.ColumnType;
import dev.stairjoin.core.disk.Scratches;
import java.util.List;
import org.junit.jupiter.api.Test;

class CursorInputTest {
  private int read;
  private boolean closed;

  private CursorInput descending(Double... values) {
    return new CursorInput(
        new RowLayout("t", List.of(2), List.of(ColumnType.DOUBLE)),
        new ColumnOrder(2, true, false),
        () ->
            new RowCursor() {
              @Override
              public Object[] next() {
                return read < values.length ? new Object[] {values[read++]} : null;
              }

              @Override
              public void close() {
                closed = true;
              }
            },
        new RowSpace(Long.MAX_VALUE, new Scratches()));
  }

  @Test
  void rowsPastTheirShareOfTheHeapMoveToFiles() {
    try (Scratches files = new Scratches()) {
      CursorInput input =
          new CursorInput(
              new RowLayout("t", List.of(0), List.of(ColumnType.STRING)),
              null,
              () -> () -> new Object[] {"row " + read++},
              new RowSpace(1 << 16, files));
      assertThat(input.prefix(100).isMapped(), is(false));
      assertThat(input.prefix(20_000).isMapped(), is(true));
      assertThat(input.prefix(20_001).column(0).get(20_000), is("row 20000"));
    }
  }

  @Test
  void readsNoFurtherThanAskedAndClosesAtTheEnd() {
    CursorInput input = descending(Double.NaN, 0.5, -0.0, 0.0, null, null);
    assertThat(input.prefix(2).column(2).get(1), is(0.5));
    assertThat(
        List.of(read, input.size(), closed), is(List.of(2, RankedInput.UNKNOWN_SIZE, false)));
    assertThat(input.prefix(9).size(), is(6));
    assertThat(List.of(input.size(), closed), is(List.of(6, true)));
  }

  @Test
  void aRowOutOfOrderIsAnError() {
    assertThat(
        assertThrows(StairjoinException.class, () -> descending(0.5, 0.25, 0.75).prefix(3))
            .getMessage(),
        containsString("0.75 came after 0.25, in row 3"));
  }

  @Test
  void aValueAfterTheNullsIsAnError() {
    assertThrows(StairjoinException.class, () -> descending(null, 0.5).prefix(2));
  }
}
