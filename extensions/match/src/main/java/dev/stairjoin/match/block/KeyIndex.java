package dev.stairjoin.match.block;

import com.google.common.primitives.Longs;
import dev.stairjoin.match.compare.Keys;
import dev.stairjoin.storage.Progress;
import java.io.Closeable;
import java.io.IOException;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.BytesRef;

/** A Lucene index in memory from keys to rows. Each row is the document of that number. */
final class KeyIndex implements Closeable {
  private static final String FIELD = "key";
  private static final String TASK = "Indexing";
  private static final int BUFFER_MEGABYTES = 128;

  private final DirectoryReader reader;

  KeyIndex(Keys keys, int rows, Progress progress) throws IOException {
    ByteBuffersDirectory directory = new ByteBuffersDirectory();
    // This policy merges only adjacent segments, and so keeps the documents' numbers.
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setMergePolicy(new LogDocMergePolicy())
            .setMergeScheduler(new SerialMergeScheduler())
            .setUseCompoundFile(false)
            .setRAMBufferSizeMB(BUFFER_MEGABYTES);
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      for (int row = 0; row < rows; row++) {
        if (row % 4096 == 0) {
          progress.update(TASK, row, rows);
        }
        Document document = new Document();
        for (long key : keys.of(row)) {
          document.add(
              new StringField(FIELD, new BytesRef(Longs.toByteArray(key)), Field.Store.NO));
        }
        writer.addDocument(document);
      }
    }
    reader = DirectoryReader.open(directory);
    progress.update(TASK, rows, rows);
  }

  /** Returns the keys in order, each with its rows. */
  TermsEnum keys() throws IOException {
    return reader.maxDoc() == 0 ? TermsEnum.EMPTY : MultiTerms.getTerms(reader, FIELD).iterator();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
