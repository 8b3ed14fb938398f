package dev.stairjoin.text.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.disk.Failures;
import dev.stairjoin.storage.cache.CacheFolder;
import dev.stairjoin.storage.cache.KeptResults;
import dev.stairjoin.text.corpus.Document;
import dev.stairjoin.text.extract.Extractor;
import dev.stairjoin.text.extract.Tuple;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Asks a program about each document that its log has no answer for. The program starts with the
 * first such document, and ends with {@link #close}.
 */
public final class ProgramExtractor implements Extractor, AutoCloseable {
  private final Program program;
  private @Nullable AnswerLog log;
  private @Nullable Conversation conversation;
  private long asked;

  public ProgramExtractor(Program program) {
    this.program = program;
  }

  @Override
  public String name() {
    return program.name();
  }

  @Override
  public List<String> fields() {
    return program.fields();
  }

  /** How many documents were sent to the program. */
  public long asked() {
    return asked;
  }

  @Override
  public List<Tuple> extract(Document document) {
    return extract(document, () -> {});
  }

  @Override
  public List<Tuple> extract(Document document, Runnable cancelCheck) {
    HashCode digest = Hashing.sha256().hashString(document.text(), UTF_8);
    try {
      AnswerLog answers = log();
      List<Tuple> known = recorded(answers, digest);
      if (known != null) {
        return known;
      }
      FileLock claim = answers.claim(digest, cancelCheck);
      try (claim) {
        known = recorded(answers, digest);
        if (known != null) {
          return known;
        }
        String answer = ask(document, cancelCheck);
        List<Tuple> tuples = Protocol.tuples(answer, fields());
        answers.add(digest, answer);
        return tuples;
      }
    } catch (Misbehaviour e) {
      throw new StairjoinException(
          "On document %s, the extractor '%s' %s"
              .formatted(Misbehaviour.quote(document.id()), name(), e.getMessage()),
          e);
    } catch (IOException e) {
      throw cannotKeep(e);
    }
  }

  private String ask(Document document, Runnable cancelCheck) throws Misbehaviour, IOException {
    if (conversation == null) {
      conversation = new Conversation(program);
    }
    asked++;
    return Protocol.tuplesIn(
        conversation.ask(Protocol.question(asked, document.text()), cancelCheck), asked);
  }

  private @Nullable List<Tuple> recorded(AnswerLog answers, HashCode digest) throws IOException {
    String answer = answers.find(digest);
    try {
      return answer == null ? null : Protocol.tuples(answer, fields());
    } catch (Misbehaviour e) {
      // Only sound answers are recorded, so this one was torn.
      return null;
    }
  }

  private AnswerLog log() throws IOException {
    if (log == null) {
      String format = String.join(",", new TreeSet<>(fields()));
      log = AnswerLog.open(results().place(name(), program.version(), format));
    }
    return log;
  }

  private static KeptResults results() {
    return new KeptResults(CacheFolder.standard());
  }

  private StairjoinException cannotKeep(IOException e) {
    return new StairjoinException(
        "Cannot keep the results of the extractor '%s' in %s: %s"
            .formatted(name(), results().path(), Failures.reason(e)),
        e);
  }

  @Override
  public void close() {
    try (AnswerLog answers = log;
        Conversation running = conversation) {
      log = null;
      conversation = null;
    } catch (IOException e) {
      throw cannotKeep(e);
    }
  }
}
