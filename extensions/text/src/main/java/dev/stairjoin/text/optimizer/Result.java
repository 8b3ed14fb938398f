package dev.stairjoin.text.optimizer;

import java.util.List;

/**
 * The outcome of a run.
 *
 * @param facts in the corpus order of their source documents
 */
public record Result(List<Fact> facts, Report report) {}
