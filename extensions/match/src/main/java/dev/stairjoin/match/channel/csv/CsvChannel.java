package dev.stairjoin.match.channel.csv;

import dev.stairjoin.match.channel.Channel;
import dev.stairjoin.match.tracker.Event;
import dev.stairjoin.match.tracker.Question;
import dev.stairjoin.storage.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tasks go out as a batch file, and answers come back as results files. */
public final class CsvChannel implements Channel {
  private final @Nullable Batch batch;
  private final List<Event> results = new ArrayList<>();

  /** Reads the results at once, so that a bad file stops the command before anything changes. */
  public CsvChannel(@Nullable Batch batch, List<Path> resultFiles, Progress progress) {
    this.batch = batch;
    resultFiles.forEach(file -> results.addAll(Results.read(file, progress)));
  }

  @Override
  public String name() {
    return "csv";
  }

  @Override
  public void post(List<Question> questions, Consumer<List<Question>> sent) {
    if (batch != null) {
      batch.write(questions);
      sent.accept(questions);
    }
  }

  @Override
  public boolean collect(Inbox inbox) {
    if (results.isEmpty()) {
      return false;
    }
    inbox.accept(results);
    results.clear();
    return true;
  }
}
