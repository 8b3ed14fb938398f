package dev.stairjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stairjoin.cli.plot.StairPlot;
import dev.stairjoin.cli.shell.Shell;
import dev.stairjoin.cli.shell.Terminals;
import dev.stairjoin.cli.spi.Console;
import dev.stairjoin.cli.spi.Subcommand;
import dev.stairjoin.cli.spi.UsageException;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.jdbc.ConnectionUrl;
import dev.stairjoin.jdbc.Driver;
import dev.stairjoin.jdbc.StairjoinConnection;
import dev.stairjoin.rules.physical.Analysis;
import dev.stairjoin.storage.Progress;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The {@code stairjoin} command. Results go to standard output, and all else to standard error. */
public final class Main {
  private static final int OK = 0;
  private static final int FAILED = 1;
  private static final int USAGE = 2;

  private final Options options = new Options();
  private final CommonOptions common = new CommonOptions();
  private final InputStream in;
  private final Writer out;
  private final PrintWriter err;
  private final boolean ownsProcess;
  private final ProgressBar progress;

  private Main(InputStream in, OutputStream out, OutputStream err, boolean ownsProcess) {
    this.in = in;
    this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
    this.err = new PrintWriter(err, true, UTF_8);
    this.ownsProcess = ownsProcess;
    this.progress = new ProgressBar(this.err, () -> ownsProcess && Terminals.isError());
  }

  public static void main(String[] args) {
    // Libraries' logs are not for our users. A class that configures nothing leaves no handler.
    if (System.getProperty("java.util.logging.config.file") == null) {
      System.getProperties().putIfAbsent("java.util.logging.config.class", "java.lang.Object");
    }
    WarmUp warmUp = WarmUp.start();
    // System.out would hide a closed pipe or a full disk.
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    System.exit(new Main(System.in, out, System.err, true).run(args, warmUp::finish));
  }

  /** Runs the command on these streams, with no terminal, and returns its exit status. */
  public static int run(String[] args, InputStream in, OutputStream out, OutputStream err) {
    return new Main(in, out, err, false).run(args, () -> {});
  }

  private int run(String[] args, Runnable awaitWarmUp) {
    Subcommands subcommands = new Subcommands();
    Subcommand subcommand = args.length == 0 ? null : subcommands.find(args[0]);
    String name = subcommand == null ? "stairjoin" : "stairjoin " + args[0];
    CommandLine parser =
        new CommandLine(subcommand == null ? options : subcommand)
            .addMixin("common", common)
            .setCommandName(name)
            .setSeparator(" ")
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false);
    try {
      parser.parseArgs(subcommand == null ? args : Arrays.copyOfRange(args, 1, args.length));
    } catch (CommandLine.ParameterException e) {
      // The parser quotes a misplaced argument, which may be a URL with a password.
      String problem = String.valueOf(e.getMessage()).replaceAll("(?is)(password=).*", "$1***'");
      return usage(problem + ". See " + name + " --help", null);
    }
    try {
      if (common.help || options.version) {
        out.write(common.help ? parser.getUsageMessage(CommandLine.Help.Ansi.OFF) : version());
        out.write(common.help && subcommand == null ? subcommands.summary() : "");
        out.flush();
        return OK;
      }
      awaitWarmUp.run();
      return subcommand == null ? execute() : execute(subcommand);
    } catch (IOException e) {
      // As in `stairjoin ... | head`, the reader has all that it wants.
      if ("Broken pipe".equals(e.getMessage())) {
        return OK;
      }
      messages().error("Cannot write the output: " + e.getMessage(), e);
      return FAILED;
    }
  }

  private int execute(Subcommand subcommand) throws IOException {
    try {
      subcommand.run(new Streams(out, messages(), progress));
      return OK;
    } catch (UsageException e) {
      return usage(String.valueOf(e.getMessage()), e);
    } catch (StairjoinException e) {
      messages().error(String.valueOf(e.getMessage()), e);
      return FAILED;
    } catch (OutOfMemoryError e) {
      messages().error("Out of memory. Give Java more, as in JAVA_OPTS=-Xmx8g", e);
      return FAILED;
    } finally {
      progress.clear();
      out.flush();
    }
  }

  private int execute() throws IOException {
    if (options.sql != null && options.script != null) {
      return usage("Give -c or -f, not both", null);
    }
    // Also keeps a slip, as in `--plot r.csv s.csv`, from overwriting a table.
    if (options.plot != null
        && !options.plot.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
      return usage("--plot needs a file name that ends in .svg, not " + options.plot, null);
    }
    String url = ConnectionUrl.of(options.sources);
    try (Connection connection =
        Objects.requireNonNull(new Driver().connect(url, new Properties()))) {

      connection.unwrap(StairjoinConnection.class).setProgress(progress);
      ScriptRunner runner = new ScriptRunner(connection, options.format, out, messages());
      if (options.sql == null && options.script == null && ownsProcess && Terminals.isConsole()) {
        if (options.plot != null) {
          return usage("--plot needs a query: give -c or -f", null);
        }
        Shell.run(connection, runner, version());
        return OK;
      }
      String source = options.script == null ? null : options.script.toString();
      String script;
      try {
        script = options.sql == null ? readScript() : options.sql;
      } catch (IOException e) {
        return usage("Cannot read " + (source == null ? "the input" : source) + ": " + why(e), e);
      }
      if (options.plot != null) {
        Analysis analysis = new Analysis(/* traced= */ true);
        connection.unwrap(StairjoinConnection.class).setAnalysis(analysis);
        return runner.run(script, source) ? plot(analysis, options.plot) : FAILED;
      }
      return runner.run(script, source) ? OK : FAILED;
    } catch (SQLException e) {
      return usage(String.valueOf(e.getMessage()), e);
    }
  }

  private int plot(Analysis analysis, Path file) {
    try {
      Analysis.Picture picture = analysis.picture();
      Files.writeString(file, StairPlot.draw(picture.stair(), picture.inputs()));
      return OK;
    } catch (StairjoinException e) {
      messages().error("Cannot plot: " + e.getMessage(), e);
    } catch (IOException e) {
      messages().error("Cannot write " + file + ": " + why(e), e);
    }
    return FAILED;
  }

  private String readScript() throws IOException {
    byte[] bytes = options.script == null ? in.readAllBytes() : Files.readAllBytes(options.script);
    return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
  }

  private static String why(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file";
    } else if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    return e instanceof CharacterCodingException
        ? "not UTF-8 text"
        : String.valueOf(e.getMessage());
  }

  private static String version() {
    return "Stairjoin " + new Driver().getDriverVersion().versionString + "\n";
  }

  private Messages messages() {
    return new Messages(err, progress, common.verbose);
  }

  private int usage(String message, @Nullable Exception cause) {
    messages().error(message, cause);
    return USAGE;
  }

  private record Streams(Writer out, Messages messages, Progress progress) implements Console {
    @Override
    public void note(String message) {
      messages.note(message);
    }
  }
}
