package dev.stairjoin.text.optimizer;

import dev.stairjoin.text.corpus.Corpus;
import dev.stairjoin.text.corpus.Document;
import dev.stairjoin.text.corpus.Search;
import dev.stairjoin.text.extract.Extractor;
import dev.stairjoin.text.extract.RegexExtractor;
import dev.stairjoin.text.extract.Tuple;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A seeded corpus of nonsense, in which a known number of envoys is named. */
final class Invented {
  static final int DOCUMENTS = 4000;
  static final int ENVOYS = 80;
  static final Extractor PATTERN = new RegexExtractor("Envoy (?<name>[A-Z][a-z]+)");
  static final Corpus CORPUS = corpus();

  private Invented() {}

  /** Counts calls, fails on a second one for a document, and hides the pattern's literals. */
  static class Hidden implements Extractor {
    final Set<String> seen = new HashSet<>();
    private final UnaryOperator<Tuple> rewrite;

    Hidden() {
      this(tuple -> new Tuple(tuple.values(), null, null));
    }

    Hidden(UnaryOperator<Tuple> rewrite) {
      this.rewrite = rewrite;
    }

    @Override
    public String name() {
      return "hidden";
    }

    @Override
    public List<String> fields() {
      return PATTERN.fields();
    }

    @Override
    public double precision() {
      return 0.7;
    }

    @Override
    public List<Tuple> extract(Document document) {
      if (!seen.add(document.id())) {
        throw new AssertionError("Called twice on " + document.id());
      }
      return PATTERN.extract(document).stream().map(rewrite).toList();
    }
  }

  /** As {@link Hidden}, with the literals in view. */
  static final class Open extends Hidden {
    @Override
    public Search required() {
      return PATTERN.required();
    }
  }

  static Corpus of(String... texts) {
    List<Document> documents = new ArrayList<>();
    for (String text : texts) {
      documents.add(new Document("d" + documents.size(), text));
    }
    return new Corpus(documents);
  }

  /** The n-th word of a language whose words are spelt in base 26. */
  static String word(int n) {
    return (char) ('a' + n % 26) + (n < 26 ? "" : word(n / 26));
  }

  private static Corpus corpus() {
    Random random = new Random(1);
    String[] texts = new String[DOCUMENTS];
    for (int each = 0; each < DOCUMENTS; each++) {
      texts[each] = filler(random) + (random.nextInt(40) == 0 ? " an envoy " : " ");
    }
    for (int envoy = 0; envoy < ENVOYS; envoy++) {
      for (int mention = 0; mention < 1 + 12 / (envoy + 1); mention++) {
        texts[random.nextInt(DOCUMENTS)] += "Envoy Q" + word(envoy) + " " + filler(random) + " ";
      }
    }
    return of(texts);
  }

  /** Every document names somebody. Those ending in "ov" are no likelier in a long one. */
  static Corpus ofSurnames(int wanted) {
    Random random = new Random(2);
    String[] texts = new String[DOCUMENTS];
    for (int each = 0; each < DOCUMENTS; each++) {
      String name = each < wanted ? word(each) + "ov" : word(random.nextInt(600));
      texts[each] = filler(random) + " Q" + name + " " + filler(random);
      for (int more = random.nextInt(10) == 0 ? 12 : 0; more > 0; more--) {
        texts[each] += " " + filler(random);
      }
    }
    return of(texts);
  }

  private static String filler(Random random) {
    List<String> words = new ArrayList<>();
    for (int left = 3 + random.nextInt(20); left > 0; left--) {
      words.add(word((int) Math.pow(3000, random.nextDouble())));
    }
    return String.join(" ", words);
  }
}
