package dev.stairjoin.bench.text;

import dev.stairjoin.text.corpus.Corpus;
import dev.stairjoin.text.corpus.Document;
import dev.stairjoin.text.corpus.Search;
import dev.stairjoin.text.extract.Extractor;
import dev.stairjoin.text.extract.Tuple;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Answers from one full scan of an extractor, which is also the truth.
 *
 * @param hidden gives away no more than an external program must: no literals, and no snippets
 */
record Replay(Extractor real, Map<String, List<Tuple>> answers, boolean hidden)
    implements Extractor {

  static Replay of(Extractor real, Corpus corpus) {
    Map<String, List<Tuple>> answers = new HashMap<>();
    for (int position = 0; position < corpus.size(); position++) {
      answers.put(corpus.get(position).id(), real.extract(corpus.get(position)));
    }
    return new Replay(real, answers, false);
  }

  Replay hide() {
    return new Replay(real, answers, true);
  }

  long tuples() {
    return answers.values().stream().flatMap(List::stream).map(Tuple::values).distinct().count();
  }

  double usefulShare() {
    return (double) answers.values().stream().filter(each -> !each.isEmpty()).count()
        / answers.size();
  }

  @Override
  public String name() {
    return real.name();
  }

  @Override
  public List<String> fields() {
    return real.fields();
  }

  @Override
  public Search required() {
    return hidden ? Search.EVERYTHING : real.required();
  }

  @Override
  public List<Tuple> extract(Document document) {
    List<Tuple> tuples = answers.getOrDefault(document.id(), List.of());
    return hidden
        ? tuples.stream().map(each -> new Tuple(each.values(), null, null)).toList()
        : tuples;
  }
}
