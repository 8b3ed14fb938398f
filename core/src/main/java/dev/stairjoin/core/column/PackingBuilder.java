package dev.stairjoin.core.column;

import java.math.BigDecimal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds an OBJECT column once, as packed decimals if its values allow. A column that is read while
 * it grows cannot use this, since a value that does not fit changes the codes of all the others.
 */
public final class PackingBuilder {
  private final Function<ColumnType, SpillingBuilder> builders;
  private SpillingBuilder values;
  private boolean packed = true;
  private int scale = DecimalColumn.ANY_SCALE;

  public PackingBuilder(Function<ColumnType, SpillingBuilder> builders) {
    this.builders = builders;
    this.values = builders.apply(ColumnType.LONG);
  }

  public void add(@Nullable Object value) {
    if (packed
        && value instanceof BigDecimal decimal
        && DecimalColumn.fits(decimal)
        && (scale == DecimalColumn.ANY_SCALE || scale == decimal.scale())) {
      scale = decimal.scale();
      values.addLong(DecimalColumn.unscaled(decimal));
      return;
    }
    if (packed && value != null) {
      unpack();
    }
    values.add(value);
  }

  public Column build() {
    return packed ? new DecimalColumn(values.build(), scale) : values.build();
  }

  private void unpack() {
    Column earlier = build();
    values = builders.apply(ColumnType.OBJECT);
    packed = false;
    for (int row = 0; row < earlier.size(); row++) {
      values.add(earlier.get(row));
    }
  }
}
