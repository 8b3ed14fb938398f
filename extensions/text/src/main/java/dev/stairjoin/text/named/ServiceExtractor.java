package dev.stairjoin.text.named;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.text.corpus.Document;
import dev.stairjoin.text.extract.Extractor;
import dev.stairjoin.text.extract.Tuple;
import java.util.List;

/** A Java service, held to the contract of {@link Extractor}, so that an error can name it. */
final class ServiceExtractor extends ForwardingExtractor {
  ServiceExtractor(Extractor service) {
    super(service);
    if (!(cost() > 0 && Double.isFinite(cost())) || !isShare(precision()) || !isShare(recall())) {
      throw new StairjoinException(
          "The extractor '%s' must declare a cost above 0, and a precision and a recall above 0 and at most 1"
              .formatted(name()));
    }
  }

  private static boolean isShare(double value) {
    return value > 0 && value <= 1;
  }

  /** Statements of one connection share the service, but it sees one thread at a time. */
  @Override
  public synchronized List<Tuple> extract(Document document, Runnable cancelCheck) {
    try {
      List<Tuple> tuples = super.extract(document, cancelCheck);
      tuples.forEach(this::check);
      return tuples;
    } catch (RuntimeException | LinkageError e) {
      cancelCheck.run();
      throw new StairjoinException(
          "On document %s, the extractor '%s' failed: %s"
              .formatted(
                  document.id(), name(), e instanceof StairjoinException ? e.getMessage() : e),
          e);
    }
  }

  private void check(Tuple tuple) {
    if (tuple.values().size() != fields().size()) {
      throw new StairjoinException(
          "it returned " + tuple.values().size() + " values for the fields " + fields());
    }
    Double confidence = tuple.confidence();
    if (confidence != null && !(confidence >= 0 && confidence <= 1)) {
      throw new StairjoinException("its confidence " + confidence + " is not from 0 to 1");
    }
  }
}
