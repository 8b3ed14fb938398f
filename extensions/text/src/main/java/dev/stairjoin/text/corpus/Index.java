package dev.stairjoin.text.corpus;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MultiPhraseQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TwoPhaseIterator;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BytesRef;

/** Searches a corpus. Results are places in the corpus, in rising order. Thread-safe. */
public final class Index {
  /** Longer phrases are cut, which can only add results. */
  private static final int LONGEST_PHRASE = 32;

  /** A fragment that fits more words than this narrows a phrase too little to be worth its time. */
  private static final int MOST_COMPLETIONS = 500;

  /** A search among under one in this many documents is quick, and not worth caching. */
  private static final int FEW = 5;

  private final IndexSearcher searcher;
  private final int size;
  private final Cache<List<String>, int[]> phrases =
      CacheBuilder.newBuilder()
          .maximumWeight(16_000_000)
          .weigher((List<String> phrase, int[] hits) -> 50 + hits.length)
          .build();

  Index(IndexReader reader) {
    searcher = new IndexSearcher(reader);
    searcher.setQueryCache(null);
    size = reader.maxDoc();
  }

  /**
   * The documents that hold these terms or shapes of {@link Token} next to each other. The array is
   * shared, and must not be changed.
   */
  public int[] phrase(List<String> terms) {
    int[] hits = phrases.getIfPresent(terms);
    if (hits == null) {
      hits = hits(phraseQuery(terms));
      phrases.put(List.copyOf(terms), hits);
    }
    return hits;
  }

  /** As {@link #phrase(List)}, among some documents only. */
  public int[] phrase(List<String> terms, BitSet among) {
    int count = among.cardinality();
    if (count < size / FEW) {
      return hits(phraseQuery(terms), among::nextSetBit);
    }
    return count == size ? phrase(terms) : IntStream.of(phrase(terms)).filter(among::get).toArray();
  }

  private static Query phraseQuery(List<String> terms) {
    PhraseQuery.Builder query = new PhraseQuery.Builder();
    for (int at = 0; at < Math.min(terms.size(), LONGEST_PHRASE); at++) {
      if (!terms.get(at).equals(Token.ANY)) {
        query.add(new Term(Indexer.FIELD, terms.get(at)), at);
      }
    }
    return query.build();
  }

  /** How many documents hold a term. A statistic of the index: no search is run. */
  public int documentFrequency(String term) {
    try {
      return searcher.getIndexReader().docFreq(new Term(Indexer.FIELD, term));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every document that matches a search, and maybe others: white space is not indexed. */
  public BitSet superset(Search search) {
    BitSet found = new BitSet(size);
    if (search instanceof Search.All all) {
      found.set(0, size);
      all.parts().forEach(part -> found.and(superset(part)));
    } else if (search instanceof Search.Any any) {
      any.parts().forEach(part -> found.or(superset(part)));
    } else {
      containing(((Search.Contains) search).string()).forEach(found::set);
      IntStream.of(phrase(List.of(Indexer.OVERLONG))).forEach(found::set);
    }
    return found;
  }

  /** A word at either end of the string may be the end, or the start, of a longer one. */
  private IntStream containing(String string) {
    List<Token> tokens = Token.of(string);
    List<List<BytesRef>> places = new ArrayList<>();
    for (Token token : tokens.subList(0, Math.min(tokens.size(), LONGEST_PHRASE))) {
      String term = token.term();
      boolean openLeft = token.isWord() && token.start() == 0;
      boolean openRight = token.isWord() && token.end() == string.length();
      List<BytesRef> words;
      if (openLeft) {
        words = vocabulary(word -> openRight ? word.contains(term) : word.endsWith(term));
      } else {
        words = openRight ? vocabulary(word -> word.startsWith(term)) : List.of(new BytesRef(term));
      }
      if (words.isEmpty()) {
        return IntStream.empty();
      }
      if (words.size() <= MOST_COMPLETIONS || tokens.size() == 1) {
        places.add(words);
      }
    }
    if (places.isEmpty()) {
      return IntStream.range(0, size);
    }
    if (places.size() == 1) {
      return IntStream.of(hits(new TermInSetQuery(Indexer.FIELD, places.get(0))));
    }
    MultiPhraseQuery.Builder phrase = new MultiPhraseQuery.Builder();
    for (List<BytesRef> words : places) {
      phrase.add(words.stream().map(word -> new Term(Indexer.FIELD, word)).toArray(Term[]::new));
    }
    return IntStream.of(hits(phrase.build()));
  }

  private List<BytesRef> vocabulary(Predicate<String> wanted) {
    List<BytesRef> found = new ArrayList<>();
    try {
      Terms terms = MultiTerms.getTerms(searcher.getIndexReader(), Indexer.FIELD);
      TermsEnum all = terms == null ? TermsEnum.EMPTY : terms.iterator();
      for (BytesRef term = all.next(); term != null; term = all.next()) {
        String word = term.utf8ToString();
        if (!word.startsWith(Token.SHAPE_MARK) && wanted.test(word)) {
          found.add(BytesRef.deepCopyOf(term));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return found;
  }

  private int[] hits(Query query) {
    return hits(query, document -> document);
  }

  /** Takes a function from a document to the first wanted one from there on, or -1. */
  private int[] hits(Query query, IntUnaryOperator nextWanted) {
    IntStream.Builder hits = IntStream.builder();
    try {
      Weight weight =
          searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1);
      for (LeafReaderContext leaf : searcher.getIndexReader().leaves()) {
        Scorer scorer = weight.scorer(leaf);
        if (scorer != null) {
          collect(scorer, leaf.docBase, nextWanted, hits);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return hits.build().toArray();
  }

  /** Reads positions, which is most of the work, only in the wanted documents. */
  private static void collect(
      Scorer scorer, int base, IntUnaryOperator nextWanted, IntStream.Builder hits)
      throws IOException {
    TwoPhaseIterator positions = scorer.twoPhaseIterator();
    DocIdSetIterator found = positions == null ? scorer.iterator() : positions.approximation();
    for (int wanted = nextWanted.applyAsInt(base); wanted >= 0; ) {
      int at = found.docID() < wanted - base ? found.advance(wanted - base) : found.docID();
      if (at == DocIdSetIterator.NO_MORE_DOCS) {
        return;
      }
      boolean met = base + at == wanted;
      if (met && (positions == null || positions.matches())) {
        hits.add(wanted);
      }
      wanted = nextWanted.applyAsInt(met ? wanted + 1 : base + at);
    }
  }
}
