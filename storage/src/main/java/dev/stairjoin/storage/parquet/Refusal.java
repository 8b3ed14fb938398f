package dev.stairjoin.storage.parquet;

import dev.stairjoin.core.StairjoinException;
import java.nio.file.Path;

/** A reason not to read a file, in words for its user. Whoever knows the place adds it. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Refusal(String reason) {
    super(reason);
  }

  /** Any other failure comes from a decoder that met bytes which make no sense. */
  static StairjoinException at(Path file, String place, Exception failure) {
    return new StairjoinException(
        "Cannot read %s: %s"
            .formatted(
                file,
                failure instanceof Refusal
                    ? failure.getMessage() + (place.isEmpty() ? "" : " (" + place + ")")
                    : "the file is damaged in " + (place.isEmpty() ? "its footer" : place)),
        failure);
  }
}
