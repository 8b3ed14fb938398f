package dev.stairjoin.core.lineage;

import java.util.ArrayList;
import java.util.List;

/** Splits a formula into parts that share no event. */
final class Independence {
  private Independence() {}

  /** Returns the parts of which a formula is the OR, or nothing if it is connected. */
  static List<Dnf> terms(Dnf dnf) {
    int[] parents = Indexes.all(dnf.events());
    int count = dnf.events();
    for (int clause = 0; clause < dnf.clauses() && count > 1; clause++) {
      int root = root(parents, dnf.event(dnf.start(clause)));
      for (int i = dnf.start(clause) + 1; i < dnf.end(clause); i++) {
        int other = root(parents, dnf.event(i));
        if (other != root) {
          parents[Math.max(root, other)] = Math.min(root, other);
          root = Math.min(root, other);
          count--;
        }
      }
    }
    if (count == 1) {
      return List.of();
    }
    // A parent precedes its children, so it has its label by the time they ask.
    int[] labels = new int[dnf.events()];
    int next = 0;
    for (int event = 0; event < labels.length; event++) {
      labels[event] = parents[event] == event ? next++ : labels[parents[event]];
    }
    int[] clauseLabels = new int[dnf.clauses()];
    for (int clause = 0; clause < clauseLabels.length; clause++) {
      clauseLabels[clause] = labels[dnf.event(dnf.start(clause))];
    }
    int[][] events = Indexes.byLabel(labels, count);
    int[][] clauses = Indexes.byLabel(clauseLabels, count);
    int[] scratch = new int[dnf.events()];
    List<Dnf> terms = new ArrayList<>(count);
    for (int part = 0; part < count; part++) {
      terms.add(dnf.select(clauses[part], events[part], scratch));
    }
    return terms;
  }

  private static int root(int[] parents, int event) {
    int at = event;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  /**
   * Returns the parts of which a formula is the AND, or nothing if none are found. Those of a
   * read-once formula always are.
   *
   * <p>Two events that never meet in a clause belong to one factor. The groups that this forces are
   * factors if every combination of their clauses occurs.
   */
  static List<Dnf> factors(Dnf dnf, int[] occurrences) {
    int[] labels = new int[dnf.events()];
    int count = labelStrangers(dnf, occurrences, labels);
    if (count == 1) {
      return List.of();
    }
    int[] clauses = Indexes.all(dnf.clauses());
    int[] scratch = new int[dnf.events()];
    List<Dnf> factors = new ArrayList<>(count);
    long combinations = 1;
    for (int[] events : Indexes.byLabel(labels, count)) {
      Dnf projection = dnf.select(clauses, events, scratch);
      int[] distinct = Redundancy.distinct(projection);
      combinations *= distinct.length;
      if (combinations > dnf.clauses()) {
        return List.of();
      }
      factors.add(projection.select(distinct));
    }
    return factors;
  }

  /** Labels the connected parts of the graph that links events that never meet, and counts them. */
  private static int labelStrangers(Dnf dnf, int[] occurrences, int[] labels) {
    int events = dnf.events();
    int[] firsts = new int[events + 1];
    for (int event = 0; event < events; event++) {
      firsts[event] = occurrences[event] + (event == 0 ? 0 : firsts[event - 1]);
    }
    firsts[events] = dnf.size();
    int[] clausesByEvent = new int[dnf.size()];
    for (int clause = 0; clause < dnf.clauses(); clause++) {
      for (int i = dnf.start(clause); i < dnf.end(clause); i++) {
        clausesByEvent[--firsts[dnf.event(i)]] = clause;
      }
    }
    // A breadth-first search. The queue holds the events reached, then those not yet reached; one
    // is passed over only for having met the current event, which keeps the search near linear.
    int[] queue = Indexes.all(events);
    int[] lastMet = new int[events];
    int reached = 0;
    int count = 0;
    for (int head = 0; reached < events; head++) {
      int event = queue[head];
      if (head == reached) {
        labels[event] = count++;
        reached++;
      }
      for (int at = firsts[event]; at < firsts[event + 1]; at++) {
        for (int i = dnf.start(clausesByEvent[at]); i < dnf.end(clausesByEvent[at]); i++) {
          lastMet[dnf.event(i)] = head + 1;
        }
      }
      for (int i = reached; i < events; i++) {
        int other = queue[i];
        if (lastMet[other] != head + 1) {
          labels[other] = count - 1;
          queue[i] = queue[reached];
          queue[reached++] = other;
        }
      }
    }
    return count;
  }
}
