package dev.stairjoin.match.channel.sqs;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The address of a queue, which also says where its service is. */
public record QueueUrl(URI uri) {
  private static final Pattern AMAZON =
      Pattern.compile(
          "(?:.+\\.)?sqs(?:-fips)?\\.([a-z0-9-]+)\\.(?:(?:vpce\\.)?amazonaws\\.com(?:\\.cn)?|api\\.aws)");

  /** Returns nothing for a text that is no URL of a queue. */
  public static Optional<QueueUrl> parse(String text) {
    try {
      URI uri = new URI(text);
      boolean valid =
          text.matches("https?://.*")
              && uri.getHost() != null
              && uri.getUserInfo() == null
              && uri.getPath().length() > 1;
      return valid ? Optional.of(new QueueUrl(uri)) : Optional.empty();
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  URI endpoint() {
    return URI.create(uri.getScheme() + "://" + uri.getRawAuthority());
  }

  /** Returns the region of a queue at Amazon, and nothing for any other service. */
  Optional<String> amazonRegion() {
    Matcher host = AMAZON.matcher(uri.getHost());
    return host.matches() ? Optional.of(host.group(1)) : Optional.empty();
  }

  boolean isFifo() {
    return uri.getPath().endsWith(".fifo");
  }

  @Override
  public String toString() {
    return uri.toString();
  }
}
