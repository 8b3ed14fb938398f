package dev.stairjoin.match.channel.web;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Queues;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.HttpServer;
import dev.stairjoin.match.channel.Channel;
import dev.stairjoin.match.store.Setting;
import dev.stairjoin.match.store.Store;
import dev.stairjoin.match.tracker.Event;
import dev.stairjoin.match.tracker.Question;
import dev.stairjoin.match.tracker.Receipt;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A web server with a private link for each reviewer. Its page shows whatever is posted. */
public final class WebChannel implements Channel {
  private static final Duration POLL = Duration.ofMillis(500);

  private record Arrival(Event event, CompletableFuture<Receipt> receipt) {}

  private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
  private final ExecutorService workers =
      Executors.newCachedThreadPool(new ThreadFactoryBuilder().setDaemon(true).build());
  private final HttpServer server;
  private final String origin;
  private final Links links;

  static {
    // The JDK's server is configured only so. A stalled request must not hold a thread for ever.
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "30");
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
  }

  /**
   * Starts to listen.
   *
   * @param wanted which tasks to show, by id
   * @param renewLinks whether the reviewers' earlier links stop working
   */
  public WebChannel(
      Store store,
      Address address,
      List<String> reviewers,
      boolean renewLinks,
      Predicate<String> wanted,
      Consumer<String> notes) {
    int lastPort = store.read(transaction -> Setting.PORT.get(transaction, 0));
    server = address.bind(lastPort);
    InetSocketAddress bound = server.getAddress();
    origin = address.origin(bound);
    server.setExecutor(workers);
    server.start();
    try {
      links =
          store.write(
              transaction -> {
                Setting.PORT.set(transaction, bound.getPort());
                return new Links(transaction, reviewers, renewLinks);
              });
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    server.createContext("/", new Site(store, links, wanted, this::submit));
    if (address.port() == null && lastPort != 0 && lastPort != bound.getPort()) {
      notes.accept("Port " + lastPort + " of the earlier links is in use, so these have another.");
    }
    if (!bound.getAddress().isLoopbackAddress()) {
      notes.accept("Other machines can reach the page, over plain HTTP. Use a network you trust.");
    }
  }

  /** Returns each reviewer's link, by name. */
  public Map<String, String> links() {
    return Maps.transformValues(links.tokens(), token -> origin + Site.PREFIX + token);
  }

  @Override
  public String name() {
    return "web";
  }

  @Override
  public void post(List<Question> questions, Consumer<List<Question>> sent) {
    sent.accept(questions);
  }

  private CompletableFuture<Receipt> submit(Event event) {
    Arrival arrival = new Arrival(event, new CompletableFuture<>());
    arrivals.add(arrival);
    return arrival.receipt();
  }

  /** Answers that arrive together share a commit. */
  @Override
  public boolean collect(Inbox inbox) {
    List<Arrival> batch = new ArrayList<>();
    try {
      Queues.drain(arrivals, batch, 1, POLL);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (batch.isEmpty()) {
      return false;
    }
    arrivals.drainTo(batch);
    try {
      List<Receipt> receipts = inbox.accept(Lists.transform(batch, Arrival::event));
      for (int i = 0; i < batch.size(); i++) {
        batch.get(i).receipt().complete(receipts.get(i));
      }
      return true;
    } catch (RuntimeException e) {
      batch.forEach(arrival -> arrival.receipt().completeExceptionally(e));
      throw e;
    }
  }

  @Override
  public void close() {
    server.stop(0);
    workers.shutdownNow();
  }
}
