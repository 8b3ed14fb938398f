package dev.stairjoin.bench.match;

import java.util.List;
import java.util.function.Supplier;

/** Invents entities of one kind, among them some that only look alike. */
interface World {
  List<String> columns();

  /** Returns a new entity, which writes a record of itself, with fresh slips, on each call. */
  Supplier<List<String>> next();
}
