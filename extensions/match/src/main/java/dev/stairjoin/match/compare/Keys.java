package dev.stairjoin.match.compare;

import com.google.common.hash.Hashing;
import dev.stairjoin.match.record.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The keys under which a row is indexed. Two rows are compared only if they share rare ones. */
public final class Keys {
  /** A word in more records than this is combined with others, to make a rarer key. */
  private static final int COMMON = 30;

  private static final int COMBINED_WORDS = 6;
  private static final int DESCRIPTION_WORDS = 12;

  /** The letters at each end of a word that make a key. A slip spoils only one end. */
  private static final int END = 4;

  private static final double BLOCK_DEGREES = 0.003;
  private static final Comparator<Word> RAREST_FIRST =
      Comparator.<Word>comparingInt(word -> word.count).thenComparing(word -> word.text);

  private final Sheet sheet;
  private final @Nullable Positions positions;

  Keys(Sheet sheet, @Nullable Positions positions) {
    this.sheet = sheet;
    this.positions = positions;
  }

  /** Returns distinct hashes. A word makes the same key in any field. */
  public long[] of(int row) {
    LongStream.Builder keys = LongStream.builder();
    keys.add(sheet.signature(row));
    List<Word> common = new ArrayList<>();
    for (int f = 0; f < sheet.fields().size(); f++) {
      Kind kind = sheet.fields().get(f).kind();
      Phrase phrase = sheet.phrase(f, row);
      switch (kind) {
        case LATITUDE, LONGITUDE, POINT, NUMBER -> {}
        case DESCRIPTION ->
            Arrays.stream(phrase.words)
                .sorted(RAREST_FIRST)
                .limit(DESCRIPTION_WORDS)
                .forEach(word -> keys.add(hash(word.text)));
        default -> {
          add(
              phrase,
              kind == Kind.NAME || kind == Kind.FAMILY_NAME || kind == Kind.GIVEN_NAME,
              keys);
          Arrays.stream(phrase.words)
              .filter(word -> word.count > COMMON)
              .sorted(RAREST_FIRST)
              .limit(kind == Kind.NAME ? 3 : 2)
              .forEach(common::add);
        }
      }
    }
    common.sort(RAREST_FIRST);
    for (int i = 0; i < Math.min(common.size(), COMBINED_WORDS); i++) {
      for (int j = 0; j < i; j++) {
        keys.add(hash(common.get(i).text) + hash(common.get(j).text));
      }
    }
    if (positions != null) {
      positions.cells(row, BLOCK_DEGREES, keys);
    }
    return keys.build().sorted().distinct().toArray();
  }

  private static void add(Phrase phrase, boolean isName, LongStream.Builder keys) {
    if (!phrase.isEmpty()) {
      keys.add(hash(phrase.joined));
    }
    for (int i = 0; i < phrase.words.length; i++) {
      String word = phrase.words[i].text;
      keys.add(hash(word));
      if (isName && i > 0) {
        keys.add(hash(phrase.words[i - 1].text + word));
      }
      if (isName && word.length() >= END) {
        keys.add(hash(word.substring(0, END)));
        keys.add(hash(word.substring(word.length() - END)));
      }
    }
  }

  private static long hash(String text) {
    return Hashing.farmHashFingerprint64().hashUnencodedChars(text).asLong();
  }
}
