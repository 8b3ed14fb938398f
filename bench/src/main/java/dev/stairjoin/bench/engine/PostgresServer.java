package dev.stairjoin.bench.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A PostgreSQL server of our own: in a temporary folder, on a free port of the loopback address.
 */
public final class PostgresServer implements AutoCloseable {
  public static final String USER = "stairjoin";

  /** PostgreSQL refuses to run as root. */
  private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

  private final Path programs;
  private final Path folder;
  private final int port;
  private final String password = UUID.randomUUID().toString();
  private final Thread onExit = new Thread(this::remove);

  /** Returns the folder of PostgreSQL's server programs: one on the PATH, or Debian's. */
  public static Optional<Path> findPrograms() {
    File[] versions = new File("/usr/lib/postgresql").listFiles();
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
    return Stream.concat(
            Splitter.on(File.pathSeparator).omitEmptyStrings().splitToStream(path).map(Path::of),
            Stream.ofNullable(versions).flatMap(Arrays::stream).map(v -> v.toPath().resolve("bin")))
        .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
        .findFirst();
  }

  public PostgresServer(Path programs) throws IOException {
    this.programs = programs;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    folder = Files.createTempDirectory("stairjoin-postgres");
    Runtime.getRuntime().addShutdownHook(onExit);
    Path secret = Files.writeString(folder.resolve("password"), password);
    if (ROOT) {
      var owner =
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres");
      Files.setOwner(folder, owner);
      Files.setOwner(secret, owner);
    }
    run("initdb", "-U", USER, "--pwfile=password", "-Ascram-sha-256", "-EUTF8", "--locale=C", "-N");
    String options = "-h 127.0.0.1 -p " + port + " -c unix_socket_directories= -c fsync=off";
    run("pg_ctl", "start", "-w", "-l", "log", "-o", options);
  }

  public String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
  }

  public String password() {
    return password;
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url(), USER, password);
  }

  /** Returns Stairjoin's statement that attaches this server. */
  public String attachAs(String name) {
    return "ATTACH '%s' AS %s USER '%s' PASSWORD '%s'".formatted(url(), name, USER, password);
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(onExit);
    remove();
  }

  private void remove() {
    try {
      if (Files.exists(folder.resolve("data/postmaster.pid"))) {
        run("pg_ctl", "stop", "-w", "-m", "immediate");
      }
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void run(String program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("runuser", "-u", "postgres", "--"));
    }
    command.addAll(List.of(programs.resolve(program).toString(), "-D", folder + "/data"));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    try {
      if (process.waitFor() != 0) {
        throw new IOException(program + " failed: " + output);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(program + " was interrupted");
    }
  }
}
