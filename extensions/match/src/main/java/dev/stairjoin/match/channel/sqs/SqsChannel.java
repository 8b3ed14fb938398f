package dev.stairjoin.match.channel.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CharMatcher;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.match.Json;
import dev.stairjoin.match.channel.Channel;
import dev.stairjoin.match.tracker.Event;
import dev.stairjoin.match.tracker.Question;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.BatchResultErrorEntry;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchResponse;

/**
 * One message for each task on one queue, and one for each answer on another. An answer is deleted
 * only once it is stored, so a crash makes it come again.
 */
public final class SqsChannel implements Channel {
  private static final int BATCH_MESSAGES = 10;

  /** The least that any version of the service takes in a batch. */
  private static final int BATCH_BYTES = 256 << 10;

  /** A long poll, since a short one can miss messages. Tasks expire and go out between polls. */
  private static final int POLL_SECONDS = 2;

  private static final CharMatcher NOT_IN_XML = CharMatcher.anyOf("\uFFFE\uFFFF");

  private final QueueUrl tasks;
  private final QueueUrl answers;
  private final SqsClient sender;
  private final SqsClient receiver;
  private final Consumer<String> notes;

  /** The tasks that the service will never take, such as one that is too large. */
  private final Set<String> refused = new HashSet<>();

  public SqsChannel(QueueUrl tasks, QueueUrl answers, Consumer<String> notes) {
    this.tasks = tasks;
    this.answers = answers;
    this.sender = Clients.of(tasks);
    this.receiver = Clients.of(answers);
    this.notes = notes;
  }

  @Override
  public String name() {
    return "sqs";
  }

  @Override
  public void post(List<Question> questions, Consumer<List<Question>> sent) {
    Map<Question, String> batch = new LinkedHashMap<>();
    int bytes = 0;
    for (Question question : questions) {
      String body = body(question);
      int size = body.getBytes(UTF_8).length;
      if (size > BATCH_BYTES) {
        refuse(question, "its records take over " + (BATCH_BYTES >> 10) + " KiB");
      }
      if (refused.contains(question.task())) {
        continue;
      }
      if (batch.size() == BATCH_MESSAGES || bytes + size > BATCH_BYTES) {
        send(batch, sent);
        batch.clear();
        bytes = 0;
      }
      batch.put(question, body);
      bytes += size;
    }
    if (!batch.isEmpty()) {
      send(batch, sent);
    }
  }

  private static String body(Question question) {
    ObjectNode message =
        question
            .toJson()
            .put("round", question.round())
            .put("answers_wanted", question.answers() - question.answeredBy().size())
            .putPOJO("answered_by", question.answeredBy());
    return NOT_IN_XML.replaceFrom(Json.write(message), '\uFFFD');
  }

  /** Part of a batch can fail. That part is not reported as sent, and so is posted again. */
  private void send(Map<Question, String> batch, Consumer<List<Question>> sent) {
    Map<String, Question> byId = new HashMap<>();
    List<SendMessageBatchRequestEntry> entries = new ArrayList<>();
    batch.forEach(
        (question, body) -> {
          byId.put(question.task(), question);
          SendMessageBatchRequestEntry.Builder entry =
              SendMessageBatchRequestEntry.builder().id(question.task()).messageBody(body);
          if (tasks.isFifo()) {
            entry
                .messageGroupId(question.task())
                .messageDeduplicationId(question.task() + "-" + question.round());
          }
          entries.add(entry.build());
        });
    SendMessageBatchResponse response =
        call(
            tasks,
            () -> sender.sendMessageBatch(r -> r.queueUrl(tasks.toString()).entries(entries)));
    sent.accept(response.successful().stream().map(e -> requireNonNull(byId.get(e.id()))).toList());
    for (BatchResultErrorEntry failure : response.failed()) {
      if (Boolean.TRUE.equals(failure.senderFault())) {
        refuse(requireNonNull(byId.get(failure.id())), String.valueOf(failure.message()));
      }
    }
    if (response.failed().stream()
        .anyMatch(failure -> !Boolean.TRUE.equals(failure.senderFault()))) {
      notes.accept("The queue " + tasks + " failed to take some tasks. They will be sent again.");
    }
  }

  private void refuse(Question question, String reason) {
    if (refused.add(question.task())) {
      notes.accept("Cannot send task %s to %s: %s".formatted(question.task(), tasks, reason));
    }
  }

  @Override
  public boolean collect(Inbox inbox) {
    List<Message> messages =
        call(
            answers,
            () ->
                receiver
                    .receiveMessage(
                        request ->
                            request
                                .queueUrl(answers.toString())
                                .maxNumberOfMessages(BATCH_MESSAGES)
                                .waitTimeSeconds(POLL_SECONDS)
                                .messageSystemAttributeNames(
                                    MessageSystemAttributeName.SENT_TIMESTAMP))
                    .messages());
    if (messages.isEmpty()) {
      return false;
    }
    inbox.accept(messages.stream().map(SqsChannel::event).toList());
    List<DeleteMessageBatchRequestEntry> handled = new ArrayList<>();
    for (Message message : messages) {
      handled.add(
          DeleteMessageBatchRequestEntry.builder()
              .id(String.valueOf(handled.size()))
              .receiptHandle(message.receiptHandle())
              .build());
    }
    // A message that fails to be deleted comes again, as a repeat.
    call(
        answers,
        () -> receiver.deleteMessageBatch(r -> r.queueUrl(answers.toString()).entries(handled)));
    return true;
  }

  private static Event event(Message message) {
    JsonNode json = Json.parse(message.body());
    String answeredAt = Json.text(json, "answered_at");
    Instant time = Event.time(answeredAt);
    String sentAt = message.attributes().get(MessageSystemAttributeName.SENT_TIMESTAMP);
    // A sender that tries again makes a new message, so its own marks come first.
    String id = Json.text(json, "answer_id");
    if (id.isEmpty()) {
      id = time == null ? message.messageId() : answeredAt;
    }
    if (time == null && sentAt != null) {
      time = Instant.ofEpochMilli(Long.parseLong(sentAt));
    }
    return new Event(
        id,
        Json.text(json, "task_id"),
        Json.text(json, "reviewer"),
        Json.text(json, "answer"),
        time,
        message.body(),
        "message " + message.messageId());
  }

  private static <T> T call(QueueUrl queue, Supplier<T> request) {
    try {
      return request.get();
    } catch (SdkException e) {
      String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new StairjoinException("Cannot use the queue " + queue + ": " + reason, e);
    }
  }

  @Override
  public void close() {
    sender.close();
    receiver.close();
  }
}
