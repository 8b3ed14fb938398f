package dev.stairjoin.core.column;

import org.jspecify.annotations.Nullable;

/** Recodes by value between two columns, of which one at least is a {@link DecimalColumn}. */
record DecimalRecoder(Column from, Column to) implements Recoder {
  @Override
  public boolean isIdentity() {
    return from instanceof DecimalColumn a
        && to instanceof DecimalColumn b
        && a.scale() == b.scale();
  }

  @Override
  public long recode(long code) {
    if (isIdentity()) {
      return code;
    }
    Object value = valueOf(code);
    if (value == null) {
      return -1;
    }
    return to instanceof DecimalColumn decimals
        ? decimals.codeOf(value)
        : ((ObjectDictionary) to.dictionary()).find(value);
  }

  private @Nullable Object valueOf(long code) {
    if (from instanceof DecimalColumn decimals) {
      return decimals.valueOf(code);
    }
    // The code of a NULL means nothing, and a column of NULLs has an empty dictionary.
    return code < from.dictionary().size() ? from.dictionary().value((int) code) : null;
  }
}
