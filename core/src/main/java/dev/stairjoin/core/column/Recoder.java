package dev.stairjoin.core.column;

/** Translates the codes of one column into those of another. Thread-safe. */
public interface Recoder {
  /** Both columns must be of type STRING or OBJECT. */
  static Recoder between(Column from, Column to) {
    return from instanceof DecimalColumn || to instanceof DecimalColumn
        ? new DecimalRecoder(from, to)
        : new DictionaryRecoder(from.dictionary(), to.dictionary());
  }

  /** Returns whether no code changes. */
  boolean isIdentity();

  /** Returns the code that the same value has in the target, or -1 if it has none. */
  long recode(long code);
}
