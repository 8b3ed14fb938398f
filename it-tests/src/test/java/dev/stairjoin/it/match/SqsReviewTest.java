package dev.stairjoin.it.match;

import static dev.stairjoin.it.match.Scored.source;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import com.sun.net.httpserver.HttpServer;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.match.Json;
import dev.stairjoin.match.channel.Desk;
import dev.stairjoin.match.channel.sqs.QueueUrl;
import dev.stairjoin.match.channel.sqs.SqsChannel;
import dev.stairjoin.match.tracker.Question;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.elasticmq.rest.sqs.SQSRestServer;
import org.elasticmq.rest.sqs.SQSRestServerBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** The queues, against ElasticMQ on the loopback address. */
@Timeout(120)
class SqsReviewTest {
  private static final Map<String, String> DUMMIES =
      Map.of("aws.accessKeyId", "x", "aws.secretAccessKey", "x", "aws.region", "us-east-1");

  private static SQSRestServer server;
  private static SqsClient sqs;
  private static String endpoint;
  private static int queues;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    System.getProperties().putAll(DUMMIES);
    server = SQSRestServerBuilder.withInterface("127.0.0.1").withDynamicPort().start();
    endpoint = "http://127.0.0.1:" + server.waitUntilStarted().localAddress().getPort();
    sqs =
        SqsClient.builder()
            .endpointOverride(URI.create(endpoint))
            .region(Region.US_EAST_1)
            .credentialsProvider(
                StaticCredentialsProvider.create(AwsBasicCredentials.create("x", "x")))
            .build();
  }

  @AfterAll
  static void stop() {
    sqs.close();
    server.stopAndWait();
    DUMMIES.keySet().forEach(System::clearProperty);
  }

  private static String newQueue(String suffix, Map<QueueAttributeName, String> attributes) {
    String name = "queue" + queues++ + suffix;
    sqs.createQueue(request -> request.queueName(name).attributes(attributes));
    return endpoint + "/000000000000/" + name;
  }

  private static List<JsonNode> take(String queue, int seconds) {
    return sqs
        .receiveMessage(r -> r.queueUrl(queue).maxNumberOfMessages(10).waitTimeSeconds(seconds))
        .messages()
        .stream()
        .map(message -> Json.parse(message.body()))
        .toList();
  }

  private static void send(String queue, String body) {
    sqs.sendMessage(request -> request.queueUrl(queue).messageBody(body));
  }

  private static String answer(String task, String reviewer, String answer, int second) {
    return Json.write(
        Map.of(
            "task_id", task,
            "reviewer", reviewer,
            "answer", answer,
            "answered_at", Instant.ofEpochSecond(second).toString()));
  }

  @Test
  void aWorkforceThatRepeatsReordersAndGarblesStillDecidesEachTask() throws Exception {
    String tasks = newQueue("", Map.of());
    String answers = newQueue("", Map.of());
    try (Scored db = new Scored(folder.resolve("store.db")).unsurePairs(12).require(3, 2);
        Serving review = new Serving(db.name, "--task-queue", tasks, "--answer-queue", answers)) {
      List<JsonNode> posted = new ArrayList<>();
      while (posted.size() < 12) {
        posted.addAll(take(tasks, 5));
      }
      assertThat(posted.get(0).at("/left/values/town").asText(), is("Ashwick"));
      assertThat(posted.get(0).get("answers_wanted").asInt(), is(3));
      List<String> bodies =
          new ArrayList<>(
              List.of("not JSON", "[]", "{\"task_id\":{}}", answer("t0", "ann", "same", 0)));
      for (JsonNode message : posted) {
        String task = message.get("task_id").asText();
        bodies.add(answer(task, "ann", "different", 1));
        bodies.addAll(Collections.nCopies(2, answer(task, "ann", "same", 2)));
        bodies.add(answer(task, "bob", "same", 3));
      }
      Collections.shuffle(bodies, new Random(3));
      bodies.forEach(body -> send(answers, body));

      assertThat(
          review.end().err(), containsString("36 answers, and skipped 12 repeats. Ignored 4"));
      assertThat(
          db.rows("SELECT verdict, same, different, COUNT(*) FROM tasks GROUP BY 1, 2, 3"),
          contains("same 2 0 12"));
      assertThat(take(tasks, 0), is(empty()));
      Map<QueueAttributeName, String> left =
          sqs.getQueueAttributes(r -> r.queueUrl(answers).attributeNames(QueueAttributeName.ALL))
              .attributes();
      assertThat(left.get(QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES), is("0"));
      assertThat(left.get(QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE), is("0"));
    }
  }

  @Test
  void anAnswerThatWasNotStoredComesAgain() throws Exception {
    String answers = newQueue("", Map.of(QueueAttributeName.VISIBILITY_TIMEOUT, "0"));
    QueueUrl url = QueueUrl.parse(answers).orElseThrow();
    send(answers, answer("t1", "ann", "same", 1));
    try (SqsChannel channel = new SqsChannel(url, url, note -> {})) {
      for (int attempt = 0; attempt < 2; attempt++) {
        assertThrows(
            StairjoinException.class,
            () ->
                channel.collect(
                    events -> {
                      throw new StairjoinException("The disk is full");
                    }));
      }
    }
  }

  @Test
  void aTaskSentTwiceReachesAFifoQueueOnceAndOneTooLargeHoldsUpNoOther() throws Exception {
    String tasks = newQueue(".fifo", Map.of(QueueAttributeName.FIFO_QUEUE, "true"));
    QueueUrl url = QueueUrl.parse(tasks).orElseThrow();
    List<String> notes = new ArrayList<>();
    List<Question> sent = new ArrayList<>();
    try (Scored db = new Scored(folder.resolve("store.db"));
        SqsChannel channel = new SqsChannel(url, url, notes::add)) {
      String huge = "A|" + "x".repeat(300_000) + "|Ashwick";
      db.match(source("inns", huge, "B", "C|\uFFFF\0|Ashwick", "D"), "A B 0.5", "C D 0.6");
      List<Question> due = db.post(null);
      channel.post(due, sent::addAll);
      channel.post(due, sent::addAll);
      assertThat(sent, contains(due.get(1), due.get(1)));
    }
    assertThat(take(tasks, 0), hasSize(1));
    assertThat(notes, contains(containsString("over 256 KiB")));
  }

  /** ElasticMQ never fails part of a batch, so a stand-in does. */
  @Test
  void aTaskThatTheServiceFailsToTakeIsNotCountedAsSent() throws Exception {
    HttpServer failing = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    String address = "http://127.0.0.1:" + failing.getAddress().getPort() + "/0/tasks";
    QueueUrl url = QueueUrl.parse(address).orElseThrow();
    failing.createContext(
        "/",
        exchange -> {
          JsonNode request =
              Json.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          JsonNode taken = request.at("/Entries/0");
          @SuppressWarnings("deprecation") // It is the protocol's checksum.
          String md5 =
              Hashing.md5().hashString(taken.get("MessageBody").asText(), UTF_8).toString();
          String reply =
              """
              {"Successful": [{"Id": %s, "MessageId": "1", "MD5OfMessageBody": "%s"}],
               "Failed": [{"Id": %s, "SenderFault": false, "Code": "InternalError"}]}"""
                  .formatted(taken.get("Id"), md5, request.at("/Entries/1/Id"));
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(reply.getBytes(UTF_8));
          exchange.close();
        });
    failing.start();
    try (Scored db = new Scored(folder.resolve("store.db")).unsurePairs(2);
        Desk desk =
            new Desk(
                db.store,
                new SqsChannel(url, url, note -> {}),
                new Desk.Terms(task -> true, null),
                note -> {})) {
      desk.post(false);
      assertThat(db.rows("SELECT left_id, state FROM tasks"), contains("a0 posted", "a1 created"));
    } finally {
      failing.stop(0);
    }
  }

  @Test
  void aMissingQueueIsAnErrorAndLeavesTheTasksUnposted() throws Exception {
    String missing = endpoint + "/000000000000/missing";
    try (Scored db = new Scored(folder.resolve("store.db")).unsurePairs(1)) {
      for (List<String> urls :
          List.of(
              List.of(missing, newQueue("", Map.of())), List.of(newQueue("", Map.of()), missing))) {
        assertThat(
            Cli.fail(
                1,
                "review",
                "--store",
                db.name,
                "--task-queue",
                urls.get(0),
                "--answer-queue",
                urls.get(1)),
            containsString("Cannot use the queue " + missing));
      }
      assertThat(db.rows("SELECT state FROM tasks"), contains("created"));
    }
  }
}
