package dev.stairjoin.match.tracker;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An answer as a channel received it, not yet checked.
 *
 * @param id the same for each delivery of one answer
 * @param time when it was given, which orders a reviewer's revisions. Null means on arrival
 * @param body what arrived, which is kept if the event is rejected
 * @param place says where it came from, as in "message 12"
 */
public record Event(
    String id,
    String task,
    String reviewer,
    String answer,
    @Nullable Instant time,
    String body,
    String place) {
  private static final int MOST_CHARACTERS = 200;

  public Event {
    task = task.strip();
    reviewer = reviewer.strip();
  }

  /** Reads a time such as 2027-01-02T16:04:55Z. Any other text gives null. */
  public static @Nullable Instant time(String text) {
    try {
      OffsetDateTime time = OffsetDateTime.parse(text);
      return Math.abs(time.getYear()) < 10_000 ? time.toInstant() : null;
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  /** Returns whether a text may name a reviewer, a task or an event. */
  public static boolean isName(String text) {
    return text.length() <= MOST_CHARACTERS && CharMatcher.javaIsoControl().matchesNoneOf(text);
  }

  /** Returns what is wrong with the event itself, if anything. */
  Optional<String> fault() {
    if (task.isEmpty() || reviewer.isEmpty()) {
      return Optional.of("it names no " + (task.isEmpty() ? "task" : "reviewer"));
    }
    if (!isName(task) || !isName(reviewer) || !isName(id)) {
      return Optional.of(
          "a name in it has a control character, or over " + MOST_CHARACTERS + " characters");
    }
    if (Answer.parse(answer).isEmpty()) {
      return Optional.of(
          "the answer '%s' is not same, different or unsure"
              .formatted(Ascii.truncate(answer, 40, "...")));
    }
    return Optional.empty();
  }
}
