package dev.stairjoin.it.match;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import dev.stairjoin.match.Json;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The installed Chromium, headless, with its driver on the loopback address. */
final class Chromium implements AutoCloseable {
  private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");

  private final Path browser = find("chromium");
  private final Process driver;
  private final URI address;

  Chromium() throws IOException {
    driver =
        new ProcessBuilder(find("chromedriver").toString(), "--port=0")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    String port =
        driver
            .inputReader()
            .lines()
            .flatMap(line -> STARTED.matcher(line).results())
            .findFirst()
            .orElseThrow()
            .group(1);
    address = URI.create("http://127.0.0.1:" + port);
  }

  private static Path find(String program) {
    Optional<Path> found =
        Splitter.on(File.pathSeparator)
            .splitToStream(System.getenv("PATH"))
            .map(folder -> Path.of(folder, program))
            .filter(Files::isExecutable)
            .findFirst();
    if (found.isEmpty()) {
      System.err.println("Skipping the browser tests: " + program + " is not on the PATH");
    }
    assumeTrue(found.isPresent(), program + " is not on the PATH");
    return found.get();
  }

  RemoteWebDriver open() throws IOException {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--no-proxy-server",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"));
    if ("root".equals(System.getProperty("user.name"))) {
      flags.add("--no-sandbox"); // It refuses to start otherwise.
    }
    return new RemoteWebDriver(
        address.toURL(),
        new ImmutableCapabilities(
            Map.of(
                "goog:chromeOptions", Map.of("binary", browser.toString(), "args", flags),
                "goog:loggingPrefs", Map.of("browser", "WARNING"))),
        /* enableTracing= */ false);
  }

  /** Sets the size of the page itself. A window cannot be as narrow as a phone. */
  void resize(RemoteWebDriver page, int width, int height)
      throws IOException, InterruptedException {
    Map<String, Object> metrics =
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", width < 600);
    String command =
        Json.write(Map.of("cmd", "Emulation.setDeviceMetricsOverride", "params", metrics));
    HttpRequest request =
        HttpRequest.newBuilder(
                address.resolve("/session/" + page.getSessionId() + "/goog/cdp/execute"))
            .version(HttpClient.Version.HTTP_1_1)
            .POST(HttpRequest.BodyPublishers.ofString(command))
            .build();
    HttpResponse<String> reply =
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    assertThat(reply.body(), reply.statusCode(), is(200));
  }

  @Override
  public void close() {
    driver.descendants().forEach(ProcessHandle::destroy);
    driver.destroy();
  }
}
