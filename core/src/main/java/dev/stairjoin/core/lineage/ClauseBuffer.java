package dev.stairjoin.core.lineage;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.column.LongSort;
import java.util.Arrays;

/** Clauses as they arrive, with their repeats, in arrays that are charged to a budget. */
final class ClauseBuffer {
  private static final int MAX_LITERALS = 1 << 30;

  /** An id, a probability, and at worst a clause's end. */
  private static final int BYTES_PER_LITERAL = 20;

  /** The most that {@link #reduce} holds beside the buffer. */
  private static final int WORK_BYTES_PER_LITERAL = 48;

  private static final long[] NO_EVENTS = {};
  private static final double[] NO_PROBABILITIES = {};
  private static final int[] NO_CLAUSES = {0};

  private final LineageBudget budget;
  private long[] events = NO_EVENTS;
  private double[] probabilities = NO_PROBABILITIES;
  private int[] starts = NO_CLAUSES;
  private int size;
  private int clauses;

  ClauseBuffer(LineageBudget budget) {
    this.budget = budget;
  }

  int size() {
    return size;
  }

  boolean hasRoom(long literals) {
    return literals <= events.length - size;
  }

  void reserve(long literals) {
    if (hasRoom(literals)) {
      return;
    }
    long needed = size + literals;
    if (needed > MAX_LITERALS) {
      throw new StairjoinException(
          "The lineage of one answer is too large for any memory_limit. Filter the query so that it"
              + " has fewer derivations");
    }
    int capacity = (int) Math.min(MAX_LITERALS, Math.max(needed, size + size / 2 + 8L));
    budget.charge((long) BYTES_PER_LITERAL * capacity);
    int before = events.length;
    events = Arrays.copyOf(events, capacity);
    probabilities = Arrays.copyOf(probabilities, capacity);
    starts = Arrays.copyOf(starts, capacity + 1);
    budget.release((long) BYTES_PER_LITERAL * before);
  }

  /** Adds an event, for which room is reserved, to the open clause, and keeps that sorted. */
  void add(long event, double probability) {
    int at = size;
    while (at > starts[clauses] && events[at - 1] > event) {
      at--;
    }
    if (at > starts[clauses] && events[at - 1] == event) {
      return;
    }
    for (int i = size++; i > at; i--) {
      events[i] = events[i - 1];
      probabilities[i] = probabilities[i - 1];
    }
    events[at] = event;
    probabilities[at] = probability;
  }

  /** Closes the open clause, which must have an event. */
  void endClause() {
    starts[++clauses] = size;
  }

  /** Returns the lineage of the clauses that matter, and charges for it. */
  Lineage reduce() {
    long work = (long) WORK_BYTES_PER_LITERAL * size;
    budget.charge(work);
    long[] ids = new long[size];
    Dnf raw = numberEvents(ids);
    int[] needed = Redundancy.unabsorbed(raw, Redundancy.distinct(raw));
    int[] used = raw.eventsOf(needed, -1);
    Dnf dnf = raw.select(needed, used, new int[raw.events()]);
    if (used.length < raw.events()) {
      // The order of clauses follows the events' numbers, which have just changed.
      dnf = dnf.select(Redundancy.distinct(dnf));
    }
    long[] usedIds = new long[used.length];
    Arrays.setAll(usedIds, e -> ids[used[e]]);
    Lineage lineage = new Lineage(usedIds, dnf);
    budget.release(work);
    budget.charge(lineage.bytes());
    return lineage;
  }

  /** Numbers the events in ascending order of id, and leaves their ids in {@code ids}. */
  private Dnf numberEvents(long[] ids) {
    int[] positions = Indexes.all(size);
    for (int i = 0; i < size; i++) {
      ids[i] = ~events[i];
    }
    LongSort.descending(ids, positions, 0, size);
    int[] literals = new int[size];
    double[] distinct = new double[size];
    int count = 0;
    for (int i = 0; i < size; i++) {
      long id = ~ids[i];
      if (count == 0 || ids[count - 1] != id) {
        distinct[count] = probabilities[positions[i]];
        ids[count++] = id;
      }
      literals[positions[i]] = count - 1;
    }
    return new Dnf(Arrays.copyOf(distinct, count), Arrays.copyOf(starts, clauses + 1), literals);
  }

  /** Forgets all clauses and gives their memory back. */
  void clear() {
    budget.release((long) BYTES_PER_LITERAL * events.length);
    events = NO_EVENTS;
    probabilities = NO_PROBABILITIES;
    starts = NO_CLAUSES;
    size = 0;
    clauses = 0;
  }
}
