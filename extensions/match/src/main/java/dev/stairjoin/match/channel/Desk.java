package dev.stairjoin.match.channel;

import dev.stairjoin.match.result.Summary;
import dev.stairjoin.match.store.Store;
import dev.stairjoin.match.store.Transaction;
import dev.stairjoin.match.tracker.Event;
import dev.stairjoin.match.tracker.Question;
import dev.stairjoin.match.tracker.Receipt;
import dev.stairjoin.match.tracker.Task;
import dev.stairjoin.match.tracker.Tracker;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Connects a channel to the tracker: tasks go out through it, and its answers move them on. */
public final class Desk implements AutoCloseable {
  private static final int MOST_NOTED_REJECTS = 10;

  private final Store store;
  private final Channel channel;
  private final Terms terms;
  private final Consumer<String> notes;
  private final Map<Receipt.Kind, Integer> received = new EnumMap<>(Receipt.Kind.class);
  private boolean hasPosted;

  /**
   * How tasks are posted.
   *
   * @param wanted which tasks to post, by id
   * @param lifetime how long a posted task waits for its answers, or null for ever
   */
  public record Terms(Predicate<String> wanted, @Nullable Duration lifetime) {}

  public Desk(Store store, Channel channel, Terms terms, Consumer<String> notes) {
    this.store = store;
    this.channel = channel;
    this.terms = terms;
    this.notes = notes;
  }

  /**
   * Posts the open tasks, and returns how many.
   *
   * @param sentToo whether to include those that the channel has already sent in this round
   */
  public int post(boolean sentToo) {
    List<Question> due =
        store.write(work -> tracker(work).intend(channel.name(), terms.wanted(), sentToo));
    channel.post(
        due,
        sent -> store.update(work -> tracker(work).posted(channel.name(), sent, terms.lifetime())));
    hasPosted = true;
    return due.size();
  }

  public boolean hasPosted() {
    return hasPosted;
  }

  /** Returns how many of the tasks that it is to post wait for answers. */
  public long open() {
    return store.read(Task::open).stream().map(Task::id).filter(terms.wanted()).count();
  }

  /** Takes in the answers that are there, and returns false if there were none. */
  public boolean collect() {
    return channel.collect(this::accept);
  }

  public void expire() {
    int expired = store.write(work -> tracker(work).expire());
    if (expired > 0) {
      notes.accept(Summary.count(expired, "task") + " expired with too few answers.");
    }
  }

  /** Returns how many events have met a fate at this desk. */
  public int received(Receipt.Kind kind) {
    return received.getOrDefault(kind, 0);
  }

  private List<Receipt> accept(List<Event> events) {
    List<Receipt> receipts =
        store.write(
            work -> {
              Tracker tracker = tracker(work);
              return events.stream().map(event -> tracker.receive(channel.name(), event)).toList();
            });
    for (int i = 0; i < receipts.size(); i++) {
      Receipt receipt = receipts.get(i);
      int count = received.merge(receipt.kind(), 1, Integer::sum);
      if (receipt.kind() == Receipt.Kind.REJECTED && count <= MOST_NOTED_REJECTS) {
        notes.accept("Ignored %s: %s".formatted(events.get(i).place(), receipt.reason()));
      }
    }
    return receipts;
  }

  private static Tracker tracker(Transaction transaction) {
    return new Tracker(transaction, Instant.now());
  }

  @Override
  public void close() {
    channel.close();
  }
}
