package dev.stairjoin.it.match;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stairjoin.match.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** Makes the requests that the page would. */
record Reviewer(String link) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** Takes a line that {@code stairjoin review} has printed. */
  static Reviewer of(String line) {
    return new Reviewer(line.substring(line.lastIndexOf(' ') + 1));
  }

  JsonNode next() throws IOException, InterruptedException {
    return json(get("/next"));
  }

  JsonNode answer(String task, String answer) throws IOException, InterruptedException {
    return answer(task, answer, UUID.randomUUID().toString());
  }

  JsonNode answer(String task, String answer, String id) throws IOException, InterruptedException {
    return json(post(Json.write(Map.of("task_id", task, "answer", answer, "answer_id", id))));
  }

  /** Answers every pair, and returns how many there were. */
  int answerAll(Function<JsonNode, String> judge) throws IOException, InterruptedException {
    int count = 0;
    for (JsonNode pair = next().get("pair"); !pair.isNull(); count++) {
      pair = answer(pair.get("task_id").asText(), judge.apply(pair)).get("pair");
    }
    return count;
  }

  HttpResponse<String> get(String path) throws IOException, InterruptedException {
    return send(HttpRequest.newBuilder(URI.create(link + path)));
  }

  HttpResponse<String> post(String body) throws IOException, InterruptedException {
    return send(
        HttpRequest.newBuilder(URI.create(link + "/answer"))
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  private static HttpResponse<String> send(HttpRequest.Builder request)
      throws IOException, InterruptedException {
    return HTTP.send(
        request.timeout(Duration.ofMinutes(1)).build(), HttpResponse.BodyHandlers.ofString());
  }

  private static JsonNode json(HttpResponse<String> response) {
    assertThat(response.body(), response.statusCode(), is(200));
    return Json.parse(response.body());
  }
}
