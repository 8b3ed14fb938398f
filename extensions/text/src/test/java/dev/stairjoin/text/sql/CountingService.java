package dev.stairjoin.text.sql;

import dev.stairjoin.text.corpus.Document;
import dev.stairjoin.text.extract.Extractor;
import dev.stairjoin.text.extract.Tuple;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** A Java service that reports the word after "Minister" in capitals, and counts its calls. */
public final class CountingService implements Extractor {
  static final AtomicInteger CALLS = new AtomicInteger();

  @Override
  public String name() {
    return "counting";
  }

  @Override
  public List<String> fields() {
    return List.of("name");
  }

  @Override
  public double precision() {
    return 0.5;
  }

  @Override
  public List<Tuple> extract(Document document) {
    CALLS.incrementAndGet();
    if (document.text().equals("two values")) {
      return List.of(Tuple.of("a", "b"));
    }
    return Pattern.compile("Minister (\\w+)")
        .matcher(document.text())
        .results()
        .map(match -> Tuple.of("Mx " + match.group(1).toUpperCase(Locale.ROOT)))
        .toList();
  }
}
