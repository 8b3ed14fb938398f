package dev.stairjoin.rules;

import org.apache.calcite.DataContext;

/** Hears what a running query has to say about its result, such as that it is an estimate. */
@FunctionalInterface
public interface Warnings {
  /** The name under which a data context offers one. */
  String VARIABLE = "stairjoin.warnings";

  void add(String message);

  /** Passes a warning to the context's listener, or logs it if there is none. */
  static void raise(DataContext context, String message) {
    if (context.get(VARIABLE) instanceof Warnings warnings) {
      warnings.add(message);
    } else {
      System.getLogger(Warnings.class.getName()).log(System.Logger.Level.WARNING, message);
    }
  }
}
