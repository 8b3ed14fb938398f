package dev.stairjoin.match.channel.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stairjoin.match.store.Transaction;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Each reviewer's secret. The store keeps it, so that a link outlives the server. */
final class Links {
  private static final int TOKEN_BYTES = 16;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Map<String, String> tokens = new LinkedHashMap<>();

  Links(Transaction transaction, List<String> reviewers, boolean renew) {
    for (String reviewer : reviewers) {
      byte[] bytes = new byte[TOKEN_BYTES];
      RANDOM.nextBytes(bytes);
      transaction.update(
          "INSERT INTO stairjoin_links VALUES (?, ?) ON CONFLICT (reviewer) DO "
              + (renew ? "UPDATE SET token = excluded.token" : "NOTHING"),
          reviewer,
          HexFormat.of().formatHex(bytes));
      String sql = "SELECT token FROM stairjoin_links WHERE reviewer = ?";
      tokens.put(reviewer, transaction.texts(sql, reviewer).get(0));
    }
  }

  Map<String, String> tokens() {
    return tokens;
  }

  /** The comparison takes the same time however much of a guess is right. */
  Optional<String> reviewer(String token) {
    return tokens.entrySet().stream()
        .filter(
            link -> MessageDigest.isEqual(link.getValue().getBytes(UTF_8), token.getBytes(UTF_8)))
        .map(Map.Entry::getKey)
        .findAny();
  }
}
