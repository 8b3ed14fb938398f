package dev.stairjoin.match.model;

import dev.stairjoin.match.record.Pair;

/**
 * A pair as the matcher sees it.
 *
 * @param probability that the records are one entity. The pair's own verdict is only one more
 *     example to learn from, so this can be the prior of the votes behind that verdict
 * @param advice follows the pair's verdict if it has one
 * @param usefulness the chance that a verdict would change whether it is merged; 0 if it has one
 */
public record ScoredPair(Pair pair, double probability, Advice advice, double usefulness) {}
