package dev.stairjoin.it.match;

import static dev.stairjoin.it.match.Scored.source;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.stairjoin.storage.DataFile;
import dev.stairjoin.storage.LoadedTable;
import dev.stairjoin.storage.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The page and the batch's template in a real browser. Screenshots go to target/screenshots. */
@Timeout(120)
class BrowserTest {
  private static final String MARKUP =
      "<img src=x onerror=\"document.title='run'\"></td><b>B&B &amp; ${task_id}";

  private static Chromium chromium;
  private static RemoteWebDriver page;

  @TempDir Path folder;
  private Scored db;

  @BeforeAll
  static void start() throws IOException {
    chromium = new Chromium();
    page = chromium.open();
  }

  @AfterAll
  static void stop() {
    if (page != null) {
      page.quit();
    }
    if (chromium != null) {
      chromium.close();
    }
  }

  @BeforeEach
  void open() throws Exception {
    db = new Scored(folder.resolve("store.db"));
    chromium.resize(page, 880, 690);
  }

  @AfterEach
  void close() throws SQLException {
    db.close();
  }

  private static List<String> texts(String selector) {
    return page.findElements(By.cssSelector(selector)).stream().map(WebElement::getText).toList();
  }

  /** The test's time limit ends a wait in vain. */
  private static void await(String id, String text) throws InterruptedException {
    while (!page.findElement(By.id(id)).getText().contains(text)) {
      Thread.sleep(20);
    }
  }

  private static void press(String key, String count) throws InterruptedException {
    new Actions(page).sendKeys(key).perform();
    await("count", count);
  }

  private static void screenshot(String name) throws IOException {
    Path file = Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".png");
    Files.write(file, page.getScreenshotAs(OutputType.BYTES));
  }

  private Serving review() throws InterruptedException {
    Serving review = new Serving(db.name, "--reviewers", "you", "--answers", 1);
    page.get(review.reviewer("you").link());
    await("count", " of ");
    return review;
  }

  @Test
  void keysAnswerAndUndoAndAnUndoOutlivesAReload() throws Exception {
    db.match(
        source(
            "inns",
            "A|The Café Rose, Back Lane -3.9|Ashwick",
            "B|cafe-ROSE Inn 3.9|",
            "C",
            "D",
            "E",
            "F"),
        "A B 0.5",
        "C D 0.6",
        "E F 0.7");
    try (Serving review = review()) {
      assertThat(texts("#fields mark"), contains("The", "Back", "Lane", "-3.9", "Inn", "3.9"));
      assertThat(texts("#fields .missing"), contains("missing"));
      press("d", "1 of 3");
      page.navigate().refresh();
      await("count", "1 of 3");
      press("z", "0 of 3");
      assertThat(texts("#left-id"), contains("A"));
      press("s", "1 of 3");
      press("D", "2 of 3");
      press("u", "3 of 3");
      await("done", "Nothing left to review");
      screenshot("done");
      assertThat(review.reviewer("you").next().get("waiting").asInt(), is(0));
      assertThat(page.manage().logs().get("browser").getAll(), is(empty()));
    }
    assertThat(
        db.rows("SELECT left_id, verdict FROM tasks ORDER BY 1"),
        contains("A same", "C different", "E unresolved"));
  }

  @Test
  void markupIsShownAsTextAndFitsAPhone() throws Exception {
    db.match(source(MARKUP, "A|" + MARKUP + "|" + "x".repeat(200), "B"), "A B 0.5");
    chromium.resize(page, 320, 640);
    Serving review = review();
    try (review) {
      assertThat(texts("#fields td").get(0), is(MARKUP));
      assertThat(texts("#left-source"), contains(MARKUP));
      assertThat(texts("img, b"), is(empty()));
      assertThat(page.executeScript("return document.documentElement.scrollWidth"), is(320L));
      screenshot("markup");
    }
    page.findElement(By.id("same")).click();
    await("problem", "Not saved");
    screenshot("problem");
    assertThat(texts("#count"), contains("0 of 1 answered"));
  }

  @Test
  void aTapAnswersOnAPhone() throws Exception {
    Cli.matchHotels(db.name, "--budget", 3);
    try (Serving review = review()) {
      page.findElement(By.id("same")).click();
      await("count", "1 of 3");
      screenshot("desktop");
      chromium.resize(page, 375, 720);
      screenshot("phone");
      page.findElement(By.id("different")).click();
      await("count", "2 of 3");
      assertThat(review.reviewer("you").next().get("answered").asInt(), is(2));
    }
  }

  @Test
  void theTemplateShowsABatchAsTextWhenItIsFilledInAsTurkleDoes() throws Exception {
    db.match(source("inns", "A|" + MARKUP + "|+44 1632", "B|=1+1|$"), "A B 0.5");
    Path batch = folder.resolve("batch.csv");
    Path template = folder.resolve("template.html");
    Cli.succeed("review", "--store", db.name, "--export", batch, "--template", template);
    LoadedTable table = new DataFile("batch", batch).load(Progress.NONE);
    String html = Files.readString(template);
    for (int c = table.fields().size() - 1; c >= 0; c--) {
      String cell = String.valueOf(table.table().column(c).get(0));
      html = html.replace("${" + table.fields().get(c).name() + "}", cell);
    }
    Path filled = folder.resolve("filled.html");
    page.get(
        Files.writeString(filled, "<!DOCTYPE html><form>" + html + "</form>").toUri().toString());
    assertThat(texts("th[scope=row] ~ td"), contains(MARKUP, "=1+1", "+44 1632", "$"));
    assertThat(texts("img, b"), is(empty()));
    assertThat(texts("input[name=verdict]"), hasSize(3));
    screenshot("template");
  }
}
