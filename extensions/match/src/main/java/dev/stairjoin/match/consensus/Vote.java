package dev.stairjoin.match.consensus;

/**
 * One reviewer's answer about one pair. "Unsure" is no vote.
 *
 * @param <K> whatever identifies a pair
 */
public record Vote<K>(K pair, String reviewer, boolean same) {}
