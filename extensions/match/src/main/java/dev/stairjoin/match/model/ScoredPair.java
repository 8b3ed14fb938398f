package dev.stairjoin.match.model;

import dev.stairjoin.match.record.Pair;

/**
 * A pair as the matcher sees it.
 *
 * @param probability that the records are one entity. It leaves out the pair's own verdict, so that
 *     it can be the prior of the votes behind that verdict
 * @param advice follows the pair's verdict if it has one
 * @param usefulness how much a verdict on it would be worth, from 0 to 1; 0 if it has one
 */
public record ScoredPair(Pair pair, double probability, Advice advice, double usefulness) {}
