package dev.stairjoin.text.corpus;

/**
 * One text that an extractor may be called on.
 *
 * @param id what the user knows the document by; it need not be unique
 */
public record Document(String id, String text) {}
