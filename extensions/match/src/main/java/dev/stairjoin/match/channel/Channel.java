package dev.stairjoin.match.channel;

import dev.stairjoin.match.tracker.Event;
import dev.stairjoin.match.tracker.Question;
import dev.stairjoin.match.tracker.Receipt;
import java.util.List;
import java.util.function.Consumer;

/**
 * A way to reach reviewers. It may deliver an answer any number of times, in any order and in any
 * condition, but it acknowledges none before the inbox has returned.
 */
public interface Channel extends AutoCloseable {
  /** Takes events, and returns a receipt for each once all are on disk. */
  interface Inbox {
    List<Receipt> accept(List<Event> events);
  }

  /** Returns the word by which the store knows it. */
  String name();

  /** Sends questions out, and tells {@code sent} of those that are, as it goes. */
  void post(List<Question> questions, Consumer<List<Question>> sent);

  /**
   * Waits a moment for answers and hands them over. Returns false if none came, or on an interrupt.
   */
  boolean collect(Inbox inbox);

  @Override
  default void close() {}
}
