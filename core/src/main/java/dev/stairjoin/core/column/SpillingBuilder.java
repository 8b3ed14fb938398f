package dev.stairjoin.core.column;

import dev.stairjoin.core.disk.Scratches;
import org.jspecify.annotations.Nullable;

/** As {@link ColumnBuilder}, but moves to temporary files once it outgrows a share of the heap. */
public final class SpillingBuilder {
  /** The heap is measured once in so many rows. */
  private static final int STRIDE = 1 << 10;

  private static final int LARGEST_PIECE = 1 << 20;

  private final ColumnType type;
  private final long budget;
  private final Scratches files;
  private ColumnBuilder pending;
  private @Nullable DiskColumnBuilder spilled;

  public SpillingBuilder(ColumnType type, long budget, Scratches files) {
    this.type = type;
    this.budget = budget;
    this.files = files;
    this.pending = new ColumnBuilder(type);
  }

  public void add(@Nullable Object value) {
    pending.add(value);
    added();
  }

  public void addLong(long value) {
    pending.addLong(value);
    added();
  }

  public void addDouble(double value) {
    pending.addDouble(value);
    added();
  }

  /** Returns the rows so far. Later additions do not show in the result. */
  public Column build() {
    return spilled == null ? pending.build() : spill().build();
  }

  private void added() {
    if (pending.size() % STRIDE == 0
        && pending.build().bytes() > (spilled == null ? budget : Math.min(budget, LARGEST_PIECE))) {
      spill();
    }
  }

  private DiskColumnBuilder spill() {
    if (spilled == null) {
      spilled = new DiskColumnBuilder(type, files);
    }
    spilled.append(pending.build());
    pending = new ColumnBuilder(type);
    return spilled;
  }
}
