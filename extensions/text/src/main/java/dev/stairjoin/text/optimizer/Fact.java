package dev.stairjoin.text.optimizer;

import dev.stairjoin.text.corpus.Document;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A distinct tuple.
 *
 * @param confidence 1 minus the product of (1 - p) over the supporting documents, where p is the
 *     highest confidence that the tuple has in that document
 * @param support how many of the processed documents yielded it
 * @param source the supporting document with the highest p, and of those the first in the corpus
 * @param snippet from that document
 */
public record Fact(
    List<@Nullable String> values,
    double confidence,
    int support,
    Document source,
    @Nullable String snippet) {}
