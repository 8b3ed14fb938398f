package dev.stairjoin.match.channel.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.match.Bundled;
import dev.stairjoin.match.Json;
import dev.stairjoin.match.store.Store;
import dev.stairjoin.match.tracker.Answer;
import dev.stairjoin.match.tracker.Event;
import dev.stairjoin.match.tracker.Question;
import dev.stairjoin.match.tracker.Receipt;
import dev.stairjoin.match.tracker.Worklist;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers the page's requests. Records travel only as JSON, which the page sets as text.
 *
 * <pre>
 * GET  /r/TOKEN         the page
 * GET  /r/TOKEN/next    the reviewer's next pair and progress
 * POST /r/TOKEN/answer  {"task_id", "answer", "answer_id"}, and then as for next
 * </pre>
 */
final class Site implements HttpHandler {
  static final String PREFIX = "/r/";

  private static final int MOST_BODY_BYTES = 4096;
  private static final Pattern PATH = Pattern.compile(PREFIX + "(\\w+)(|/next|/answer)");
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:;"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";

  private record Reply(int status, String type, String body) {
    static Reply file(String name, String type) {
      return new Reply(200, type, Bundled.text(Site.class, name));
    }

    static Reply refusal(int status, String message) {
      return new Reply(status, "text/plain", message + "\n");
    }
  }

  private final Reply page = Reply.file("page.html", "text/html");
  private final Map<String, Reply> assets =
      Map.of(
          PREFIX + "page.css", Reply.file("page.css", "text/css"),
          PREFIX + "page.js", Reply.file("page.js", "text/javascript"));
  private final Store store;
  private final Links links;
  private final Predicate<String> wanted;
  private final Function<Event, Future<Receipt>> inbox;

  Site(Store store, Links links, Predicate<String> wanted, Function<Event, Future<Receipt>> inbox) {
    this.store = store;
    this.links = links;
    this.wanted = wanted;
    this.inbox = inbox;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply;
      try {
        reply = route(exchange);
      } catch (StairjoinException | ExecutionException e) {
        reply = Reply.refusal(503, "The store cannot be reached just now.");
      }
      send(exchange, reply);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Reply route(HttpExchange exchange)
      throws IOException, ExecutionException, InterruptedException {
    String path = String.valueOf(exchange.getRequestURI().getRawPath());
    Reply asset = assets.get(path);
    if (asset != null) {
      return asset;
    }
    Matcher parts = PATH.matcher(path);
    String reviewer = parts.matches() ? links.reviewer(parts.group(1)).orElse(null) : null;
    if (reviewer == null) {
      return Reply.refusal(404, "This link is not valid. Ask whoever runs the review for yours.");
    }
    String allowed = parts.group(2).equals("/answer") ? "POST" : "GET";
    if (!exchange.getRequestMethod().replace("HEAD", "GET").equals(allowed)) {
      exchange.getResponseHeaders().set("Allow", allowed);
      return Reply.refusal(405, "Use " + allowed + ".");
    }
    return switch (parts.group(2)) {
      case "/answer" -> answer(reviewer, exchange.getRequestBody());
      case "/next" -> next(reviewer, null);
      default -> page;
    };
  }

  private Reply answer(String reviewer, InputStream request)
      throws IOException, ExecutionException, InterruptedException {
    byte[] bytes = request.readNBytes(MOST_BODY_BYTES + 1);
    if (bytes.length > MOST_BODY_BYTES) {
      return Reply.refusal(413, "An answer takes at most " + MOST_BODY_BYTES + " bytes.");
    }
    String body = new String(bytes, UTF_8);
    JsonNode json = Json.parse(body);
    String id = Json.text(json, "answer_id");
    Event event =
        new Event(
            id.isEmpty() ? UUID.randomUUID().toString() : id,
            Json.text(json, "task_id"),
            reviewer,
            Json.text(json, "answer"),
            null,
            body,
            "a request of " + reviewer);
    Receipt receipt = inbox.apply(event).get();
    if (receipt.kind() == Receipt.Kind.REJECTED) {
      return Reply.refusal(400, "Not an answer: " + receipt.reason());
    }
    boolean undone = Answer.parse(event.answer()).orElseThrow() == Answer.WITHDRAWN;
    return next(reviewer, undone ? event.task() : null);
  }

  /** After an undo the same pair comes back, even if others have decided it meanwhile. */
  private Reply next(String reviewer, @Nullable String undone) {
    ObjectNode view = Json.object().put("reviewer", reviewer);
    store.read(
        transaction -> {
          Worklist work = Worklist.of(transaction, reviewer, wanted);
          Set<String> waiting = new LinkedHashSet<>(Stream.ofNullable(undone).toList());
          waiting.addAll(work.waiting());
          view.put("answered", work.answered().size()).put("waiting", waiting.size());
          view.put("undo", work.answered().isEmpty() ? null : work.answered().get(0));
          Optional<Question> pair =
              waiting.isEmpty()
                  ? Optional.empty()
                  : Question.find(transaction, waiting.iterator().next());
          return view.set("pair", pair.map(Question::toJson).orElse(null));
        });
    return new Reply(200, "application/json", Json.write(view));
  }

  private static void send(HttpExchange exchange, Reply reply) throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Type", reply.type() + "; charset=utf-8");
    headers.set("Content-Security-Policy", POLICY);
    headers.set("Referrer-Policy", "no-referrer");
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Cache-Control", "no-store");
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(reply.status(), -1);
      return;
    }
    byte[] body = reply.body().getBytes(UTF_8);
    exchange.sendResponseHeaders(reply.status(), body.length);
    exchange.getResponseBody().write(body);
  }
}
