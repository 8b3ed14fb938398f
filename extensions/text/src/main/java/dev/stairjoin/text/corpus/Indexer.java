package dev.stairjoin.text.corpus;

import dev.stairjoin.core.Parallel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/** Writes a Lucene index on the heap, in which a document's number is its place in the corpus. */
final class Indexer {
  static final String FIELD = "text";

  /** Stands for a word that is too long to index. */
  static final String OVERLONG = Token.SHAPE_MARK + "long";

  private static final int LONGEST_TERM = 1000;

  private static final int SLICE_CHARACTERS = 1 << 22;
  private static final int MOST_SLICES = 8;

  private Indexer() {}

  /** Indexes consecutive slices at once. Their number does not depend on the machine. */
  static IndexReader index(List<Document> documents, Runnable cancelCheck) throws IOException {
    long characters = documents.stream().mapToLong(document -> document.text().length()).sum();
    IndexReader[] slices =
        new IndexReader[(int) Math.min(MOST_SLICES, 1 + characters / SLICE_CHARACTERS)];
    long size = documents.size();
    Parallel.each(
        slices.length,
        i -> {
          int from = (int) (size * i / slices.length);
          int to = (int) (size * (i + 1) / slices.length);
          try {
            slices[i] = slice(documents.subList(from, to), cancelCheck);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    return new MultiReader(slices);
  }

  private static DirectoryReader slice(List<Document> documents, Runnable cancelCheck)
      throws IOException {
    Directory directory = new ByteBuffersDirectory();
    // One thread and no merges keep the documents in order.
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setMergePolicy(NoMergePolicy.INSTANCE)
            .setUseCompoundFile(false)
            .setRAMBufferSizeMB(64);
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      for (Document document : documents) {
        cancelCheck.run();
        writer.addDocument(List.of(new TextField(FIELD, new Terms(Token.of(document.text())))));
      }
    }
    return DirectoryReader.open(directory);
  }

  /** Each token's term, and then its shapes at the same position. */
  private static final class Terms extends TokenStream {
    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final PositionIncrementAttribute step = addAttribute(PositionIncrementAttribute.class);
    private final Iterator<Token> tokens;
    private final Deque<String> shapes = new ArrayDeque<>();

    Terms(List<Token> tokens) {
      this.tokens = tokens.iterator();
    }

    @Override
    public boolean incrementToken() {
      clearAttributes();
      if (!shapes.isEmpty()) {
        term.append(shapes.removeFirst());
        step.setPositionIncrement(0);
        return true;
      }
      if (!tokens.hasNext()) {
        return false;
      }
      Token token = tokens.next();
      if (token.term().length() > LONGEST_TERM) {
        term.append(OVERLONG);
        return true;
      }
      term.append(token.term());
      if (token.shape().equals(Token.CAPITALISED)) {
        shapes.add(token.cased());
      }
      if (!token.shape().equals(token.term())) {
        shapes.add(token.shape());
      }
      if (!token.outline().equals(token.shape())) {
        shapes.add(token.outline());
      }
      return true;
    }
  }
}
