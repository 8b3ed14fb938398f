package dev.stairjoin.match.consensus;

/**
 * How often a reviewer is estimated to be right.
 *
 * @param sensitivity on pairs that are the same
 * @param specificity on pairs that are different
 */
public record Reliability(double sensitivity, double specificity, int votes) {}
