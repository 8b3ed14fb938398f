package dev.stairjoin.match.model;

/** What to do with a pair of records. */
public enum Advice {
  MERGE,
  /** Unsure: the records stay apart until reviewers say that they are the same. */
  ASK,
  REJECT
}
