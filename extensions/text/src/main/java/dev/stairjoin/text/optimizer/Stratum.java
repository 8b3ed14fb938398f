package dev.stairjoin.text.optimizer;

/**
 * Candidates that the classifier scores alike. Its sampled documents tell how many new tuples the
 * others hold: leave one out, and its tuples that no other has would have been new.
 */
final class Stratum {
  /** The sample size at which doubt is halved, as each further check buys less for its price. */
  private static final double PATIENCE = 400;

  private static final double PATIENCE_PER_DISCOVERY = 30;

  /** The unsampled documents, those of them that a query returns, and those the filter passes. */
  final Tally open = new Tally();

  final Tally returned = new Tally();
  final Tally passed = new Tally();
  final Tally sampled = new Tally();

  /** Over the sampled documents: the useful ones expected and found, and their tuples. */
  double expectedUseful;

  double useful;
  double tuples;

  /** The shares of the tuples seen once: their sum, and the sum of its squares by document. */
  double novelty;

  double noveltySquares;

  /** The new tuples assumed of the useful document that was never drawn. */
  double imagined;

  /**
   * The stratum is credited with this much of a useful document that was never drawn. A sample that
   * finds nothing thus has to be large before it proves that nothing is there.
   */
  private double doubt;

  /** From 0, if documents hold tuples in proportion to their worth, to 1, if worth says nothing. */
  double distrust;

  /** Documents and their summed worth. */
  static final class Tally {
    int documents;
    double worth;

    void add(double more) {
      documents++;
      worth += more;
    }
  }

  /** Each unforeseen kind of useful document after the first suggests that there are more. */
  void setDoubt(int discoveries) {
    double patience = PATIENCE + PATIENCE_PER_DISCOVERY * Math.min(Math.max(0, discoveries - 1), 3);
    doubt = 1 / (1 + Math.pow(sampled.documents / patience, 2));
  }

  /**
   * How many unsampled documents each sampled one stands for. Draws favour high worth, so going by
   * worth alone would overlook the many other documents wherever it is a poor guide.
   */
  double expansion() {
    if (open.documents == 0) {
      return 0;
    }
    double byWorth = open.worth / (sampled.worth + meanWorth());
    double byCount = open.documents / (sampled.documents + 1.0);
    return byWorth * Math.pow(Math.max(1, byCount / byWorth), distrust);
  }

  /** The weight with which to draw a document of some worth. */
  double appeal(double worth) {
    return Math.pow(worth, 1 - distrust / 2);
  }

  /** The expected number of tuples that only its unsampled documents will bring. */
  double unseen() {
    return expansion() * (novelty + doubt * imagined);
  }

  /** Of {@link #unseen}: the error of the rate, and the chance in what the documents hold. */
  double variance() {
    return expansion() * (expansion() + 1) * (noveltySquares + doubt * imagined * imagined);
  }

  /** The new tuples expected of one more call. */
  double yieldPerCall() {
    return open.documents == 0 ? 0 : unseen() / open.documents;
  }

  /** How much one more call is expected to take off {@link #unseen} by dispelling doubt. */
  double doubtPerCall() {
    return expansion() * doubt * imagined * growthPerCall();
  }

  /** How much one more call is expected to take off {@link #variance}. */
  double variancePerCall() {
    double perDocument = open.documents == 0 ? 0 : variance() / open.documents;
    double ofDoubt = expansion() * (expansion() + 1) * doubt * imagined * imagined;
    return (variance() + ofDoubt) * growthPerCall() + perDocument;
  }

  /** Corrects the classifier's chances by what the sample found. */
  double calibration() {
    return (useful + doubt) / (expectedUseful + doubt);
  }

  private double growthPerCall() {
    return open.documents == 0 ? 0 : meanWorth() / (sampled.worth + 2 * meanWorth());
  }

  private double meanWorth() {
    return open.documents == 0 ? 0 : open.worth / open.documents;
  }
}
