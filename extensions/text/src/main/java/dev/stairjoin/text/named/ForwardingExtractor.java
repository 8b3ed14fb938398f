package dev.stairjoin.text.named;

import dev.stairjoin.text.corpus.Document;
import dev.stairjoin.text.corpus.Search;
import dev.stairjoin.text.extract.Extractor;
import dev.stairjoin.text.extract.Tuple;
import java.util.List;

/** An extractor that differs from another in what it overrides. */
public abstract class ForwardingExtractor implements Extractor {
  private final Extractor inner;

  protected ForwardingExtractor(Extractor inner) {
    this.inner = inner;
  }

  @Override
  public String name() {
    return inner.name();
  }

  @Override
  public List<String> fields() {
    return inner.fields();
  }

  @Override
  public final List<Tuple> extract(Document document) {
    return extract(document, () -> {});
  }

  @Override
  public List<Tuple> extract(Document document, Runnable cancelCheck) {
    return inner.extract(document, cancelCheck);
  }

  @Override
  public double precision() {
    return inner.precision();
  }

  @Override
  public double recall() {
    return inner.recall();
  }

  @Override
  public double cost() {
    return inner.cost();
  }

  @Override
  public List<String> hints() {
    return inner.hints();
  }

  @Override
  public Search required() {
    return inner.required();
  }
}
