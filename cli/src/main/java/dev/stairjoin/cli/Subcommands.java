package dev.stairjoin.cli;

import static java.util.Objects.requireNonNull;

import dev.stairjoin.cli.spi.Subcommand;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** The subcommands on the class path. Only the one that is asked for is created. */
final class Subcommands {
  private final SortedMap<String, ServiceLoader.Provider<Subcommand>> providers = new TreeMap<>();

  Subcommands() {
    ServiceLoader.load(Subcommand.class, Subcommand.class.getClassLoader()).stream()
        .forEach(provider -> providers.put(command(provider).name(), provider));
  }

  @Nullable Subcommand find(String name) {
    ServiceLoader.Provider<Subcommand> provider = providers.get(name);
    return provider == null ? null : provider.get();
  }

  /** Returns the part of the help that lists them. */
  String summary() {
    StringBuilder text = new StringBuilder("\nCommands, each with its own --help:\n");
    providers.forEach(
        (name, provider) ->
            text.append("  %-8s %s\n".formatted(name, command(provider).description()[0])));
    return text.toString();
  }

  private static Command command(ServiceLoader.Provider<Subcommand> provider) {
    return requireNonNull(provider.type().getAnnotation(Command.class));
  }
}
