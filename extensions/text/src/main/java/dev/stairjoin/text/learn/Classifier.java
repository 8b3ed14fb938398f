package dev.stairjoin.text.learn;

import dev.stairjoin.text.corpus.Corpus;
import dev.stairjoin.text.extract.Tuple;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Predicts what each candidate yields, from its length and the learned queries that it matches.
 *
 * <p>The documents are dealt into folds, and each fold is scored by a model trained on the others.
 * No score depends on the document's own outcome, so processed documents are a fair sample of the
 * unprocessed ones that score alike. The estimate of recall rests on that.
 */
public final class Classifier {
  private static final int FOLDS = 5;

  /** A useful document that was given a lower chance holds something not yet learned. */
  private static final double SURPRISING = 0.1;

  /** Below this chance the cues say little, and {@link #HEDGE} of it is dealt out anew. */
  private static final double UNLIKELY = 0.02;

  private static final double HEDGE = 0.8;

  /** A cue with this weight is a learned query. */
  private static final double QUERY_WEIGHT = 0.3;

  private static final double RETRAIN_GROWTH = 1.2;

  private final Corpus corpus;
  private final int[] candidates;
  private final Cues cues;
  private final List<Regression> models =
      IntStream.range(0, FOLDS).mapToObj(Regression::new).toList();
  private final byte[] fold;
  private final double[] logLength;
  private final double[] chance;
  private final double[] size;
  private final BitSet returned = new BitSet();
  private final List<Example> examples = new ArrayList<>();
  private final Map<List<@Nullable String>, AtomicInteger> supports = new HashMap<>();
  private int trainedOn = -1;
  private boolean surprised;
  private int discoveries;

  /** A processed document, and for each of its tuples the number of examples that have it. */
  private record Example(int document, List<AtomicInteger> supports) {
    int tuples() {
      return supports.size();
    }

    /** A cue that leads back to one tuple, however often, has proved no more than one example. */
    double weight() {
      double weight = supports.isEmpty() ? 1 : 0;
      for (AtomicInteger support : supports) {
        weight += 1.0 / support.get();
      }
      return Math.min(1, weight);
    }
  }

  public Classifier(
      Corpus corpus, BitSet candidates, Searcher searcher, List<String> hints, Random random) {
    this.corpus = corpus;
    this.candidates = candidates.stream().toArray();
    cues = new Cues(searcher, corpus.size(), this.candidates.length);
    hints.forEach(cues::hint);
    fold = new byte[corpus.size()];
    logLength = new double[corpus.size()];
    chance = new double[corpus.size()];
    size = new double[corpus.size()];
    double mean =
        candidates.stream()
            .mapToDouble(each -> corpus.get(each).text().length())
            .average()
            .orElse(0);
    for (int document : this.candidates) {
      fold[document] = (byte) random.nextInt(FOLDS);
      // Even an empty text keeps a small chance: an extractor may read its id.
      logLength[document] = Math.log(0.02 + corpus.get(document).text().length() / (mean + 1));
    }
    train();
  }

  /** The probability that a document is useful; 0 for one that is no candidate. */
  public double chance(int document) {
    return chance[document];
  }

  /** The tuples expected of a document, in units of the mean useful document. */
  public double worth(int document) {
    return chance[document] * size[document];
  }

  /** Whether one of the learned queries returns a document. */
  public boolean isReturned(int document) {
    return returned.get(document);
  }

  /** How many documents with a new tuple turned up where the classifier expected next to none. */
  public int discoveries() {
    return discoveries;
  }

  /** Takes note of what a candidate yielded. Predictions change at the next {@link #train}. */
  public void observe(int document, List<Tuple> tuples) {
    int known = supports.size();
    examples.add(new Example(document, tuples.stream().map(this::count).toList()));
    if (supports.size() > known) {
      boolean surprising = chance[document] < SURPRISING;
      discoveries += chance[document] < UNLIKELY ? 1 : 0;
      surprised |= surprising;
      cues.study(
          corpus.get(document).text(),
          tuples,
          new Cues.Origin(document, examples.size() - 1, fold[document]),
          surprising);
    }
  }

  private AtomicInteger count(Tuple tuple) {
    AtomicInteger support = supports.computeIfAbsent(tuple.values(), unused -> new AtomicInteger());
    support.incrementAndGet();
    return support;
  }

  /** Refits if enough is new to be worth the time. */
  public void train() {
    if (!surprised && examples.size() <= trainedOn * RETRAIN_GROWTH) {
      return;
    }
    trainedOn = examples.size();
    surprised = false;
    Regression.Examples data = tabulate();
    double[] weights = examples.stream().mapToDouble(Example::weight).toArray();
    for (int each = 0; each < FOLDS; each++) {
      int left = each;
      double[] counts =
          IntStream.range(0, weights.length)
              .mapToDouble(at -> fold[examples.get(at).document] == left ? 0 : weights[at])
              .toArray();
      models.get(each).fit(cues.all(), data, counts);
    }
    score();
    hedge();
    fitSize();
  }

  private Regression.Examples tabulate() {
    int[] number = new int[corpus.size()];
    Arrays.fill(number, -1);
    boolean[] useful = new boolean[examples.size()];
    double[] lengths = new double[examples.size()];
    for (int each = 0; each < useful.length; each++) {
      Example example = examples.get(each);
      number[example.document] = each;
      useful[each] = example.tuples() > 0;
      lengths[each] = logLength[example.document];
    }
    int[][] columns = new int[cues.all().size()][];
    int[] column = new int[useful.length];
    for (int cue = 0; cue < columns.length; cue++) {
      int count = 0;
      for (int document : cues.all().get(cue).hits()) {
        if (number[document] >= 0) {
          column[count++] = number[document];
        }
      }
      columns[cue] = Arrays.copyOf(column, count);
    }
    return new Regression.Examples(useful, lengths, columns);
  }

  private void score() {
    double[] scores = new double[corpus.size()];
    boolean[] hit = new boolean[corpus.size()];
    double[] weights = new double[FOLDS];
    for (int cue = 0; cue < cues.all().size(); cue++) {
      for (int each = 0; each < FOLDS; each++) {
        weights[each] = models.get(each).weight(cue);
      }
      for (int document : cues.all().get(cue).hits()) {
        scores[document] += weights[fold[document]];
        hit[document] |= weights[fold[document]] >= QUERY_WEIGHT;
      }
    }
    for (int document : candidates) {
      double score = scores[document] + models.get(fold[document]).base(logLength[document]);
      chance[document] = 1 / (1 + Math.exp(-Math.max(score, -20)));
      returned.set(document, hit[document]);
    }
  }

  /**
   * Tuples in a kind of passage that is still unknown owe nothing to the known cues. They are
   * likelier in long documents and in those on the same topic, which so get a part of the chance
   * that the unlikely documents have between them.
   */
  private void hedge() {
    int[] unlikely = Arrays.stream(candidates).filter(each -> chance[each] < UNLIKELY).toArray();
    double chances = 0;
    double lengths = 0;
    double topics = 0;
    for (int document : unlikely) {
      chances += chance[document];
      lengths += length(document);
      topics += topic(document);
    }
    for (int document : unlikely) {
      double part = (length(document) / lengths + topic(document) / topics) / 2;
      chance[document] = (1 - HEDGE) * chance[document] + HEDGE * chances * part;
    }
  }

  private double length(int document) {
    return Math.exp(logLength[document]);
  }

  private double topic(int document) {
    double words = cues.topicWords(document);
    return words * words + 0.01 * length(document);
  }

  /** Fits the tuples of a useful document to a power of its length, between 0 and 1. */
  private void fitSize() {
    List<Example> useful = examples.stream().filter(example -> example.tuples() > 0).toList();
    double centre =
        useful.stream().mapToDouble(example -> logLength[example.document]).average().orElse(0);
    double covariance = 0;
    double variance = 1;
    for (Example example : useful) {
      double x = logLength[example.document] - centre;
      covariance += x * Math.log(example.tuples());
      variance += x * x;
    }
    double power = Math.max(0, Math.min(1, covariance / variance));
    for (int document : candidates) {
      size[document] = Math.exp(power * (logLength[document] - centre));
    }
  }
}
