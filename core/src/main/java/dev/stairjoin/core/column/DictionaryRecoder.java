package dev.stairjoin.core.column;

/** Recodes between two dictionaries, and remembers what it has looked up. */
final class DictionaryRecoder implements Recoder {
  /** Stored codes are shifted so that a fresh array means "not looked up", and -1 can be stored. */
  private static final int SHIFT = 2;

  /** The codes of a larger dictionary on disk are looked up each time, which takes no heap. */
  private static final int MOST_REMEMBERED = 1 << 20;

  private final Dictionary from;
  private final Dictionary to;

  /** Filled without locks: threads that race write the same number. */
  private final int[] known;

  DictionaryRecoder(Dictionary from, Dictionary to) {
    this.from = from;
    this.to = to;
    boolean vast = from instanceof MappedDictionary && from.size() > MOST_REMEMBERED;
    this.known = from == to || vast ? new int[0] : from.translation(to);
  }

  @Override
  public boolean isIdentity() {
    return from == to;
  }

  @Override
  public long recode(long code) {
    if (from == to) {
      return code;
    }
    if (code < 0 || code >= from.size()) {
      return -1;
    }
    if (known.length == 0) {
      return to.find(from, (int) code);
    }
    int stored = known[(int) code];
    if (stored == 0) {
      stored = to.find(from, (int) code) + SHIFT;
      known[(int) code] = stored;
    }
    return (long) stored - SHIFT;
  }
}
