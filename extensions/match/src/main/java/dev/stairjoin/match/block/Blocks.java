package dev.stairjoin.match.block;

import dev.stairjoin.match.compare.Keys;
import dev.stairjoin.storage.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;

/** For each row, the groups of rows with which it shares a key, the smallest group first. */
final class Blocks {
  private final int[][][] blocks;

  /** Reads the index once from end to end, which is much quicker than a look-up for each key. */
  Blocks(Keys keys, int rows, Progress progress) {
    List<int[]> all = new ArrayList<>();
    int[] counts = new int[rows];
    try (KeyIndex index = new KeyIndex(keys, rows, progress)) {
      TermsEnum terms = index.keys();
      PostingsEnum postings = null;
      while (terms.next() != null) {
        if (terms.docFreq() > 1) {
          int[] block = new int[terms.docFreq()];
          postings = terms.postings(postings, PostingsEnum.NONE);
          for (int i = 0; i < block.length; i++) {
            block[i] = postings.nextDoc();
            counts[block[i]]++;
          }
          all.add(block);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    all.sort(Comparator.comparingInt(block -> block.length));
    blocks = new int[rows][][];
    for (int row = 0; row < rows; row++) {
      blocks[row] = new int[counts[row]][];
    }
    for (int[] block : all) {
      for (int row : block) {
        blocks[row][blocks[row].length - counts[row]--] = block;
      }
    }
  }

  /** Each block is in ascending order, and holds the row itself. */
  int[][] of(int row) {
    return blocks[row];
  }
}
