package dev.stairjoin.match.channel.csv;

import com.google.common.html.HtmlEscapers;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.core.disk.Failures;
import dev.stairjoin.match.Bundled;
import dev.stairjoin.match.result.Listing;
import dev.stairjoin.match.tracker.Question;
import dev.stairjoin.storage.DataFiles;
import dev.stairjoin.storage.write.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file with one task a row, and the HTML template that shows a row.
 *
 * <p>These services paste each cell into the template as it is, one column after another. So the
 * cells themselves must hold no markup and no placeholder.
 */
public final class Batch {
  static final String TASK = "task_id";
  static final String FIELD = "verdict";

  /** An ampersand that could start no character reference, as in "B&B", stays readable. */
  private static final Pattern MARKUP = Pattern.compile("[<>]|&(?=#|\\w\\w)|\\$(?=\\{|\\z)");

  private final OutputFile file;
  private final @Nullable Path template;
  private final List<String> columns;

  /** Takes the files to write, and the columns of the records. */
  public Batch(Path file, @Nullable Path template, List<String> columns) {
    if (!DataFiles.isDelimited(file)) {
      throw new StairjoinException("Cannot write " + file + ": a batch's name must end in .csv");
    }
    this.file = Listing.file(file, /* escapeFormulas= */ true);
    this.template = template;
    this.columns = columns;
  }

  void write(List<Question> questions) {
    Listing<Question> listing = new Listing<>(questions).text(TASK, Question::task);
    addPair(listing, "source", Question.Side::source);
    addPair(listing, "id", Question.Side::id);
    for (String column : columns) {
      addPair(listing, column, side -> side.values().getOrDefault(column, ""));
    }
    if (template != null) {
      try {
        Files.writeString(template, template(listing.columns()));
      } catch (IOException e) {
        throw new StairjoinException("Cannot write " + template + ": " + Failures.reason(e), e);
      }
    }
    listing.writeTo(file);
  }

  /** A placeholder's name may hold only letters, digits and underscores. */
  private static void addPair(
      Listing<Question> listing, String column, Function<Question.Side, String> value) {
    String name = column.replaceAll("\\W+", "_");
    listing.text("left_" + name, question -> inert(value.apply(question.left())));
    listing.text("right_" + name, question -> inert(value.apply(question.right())));
  }

  private static String inert(String text) {
    return MARKUP
        .matcher(text)
        .replaceAll(
            found ->
                found.group().equals("$")
                    ? "&#36;"
                    : HtmlEscapers.htmlEscaper().escape(found.group()));
  }

  /** Takes the batch's header: the task, and then the pairs of source, id and each column. */
  private String template(List<String> header) {
    StringBuilder rows = new StringBuilder();
    for (int c = 0; c < columns.size(); c++) {
      rows.append(
          "    <tr><th scope=\"row\">%s</th><td>${%s}</td><td>${%s}</td></tr>\n"
              .formatted(inert(columns.get(c)), header.get(5 + 2 * c), header.get(6 + 2 * c)));
    }
    return Bundled.text(Batch.class, "template.html").replace("    <!-- rows -->\n", rows);
  }
}
