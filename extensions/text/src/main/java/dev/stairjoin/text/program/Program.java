package dev.stairjoin.text.program;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * An external program as the user declared it.
 *
 * @param version changes whenever its answers would
 * @param folder where it runs
 * @param timeout for each answer
 */
public record Program(
    String name,
    String version,
    List<String> command,
    Path folder,
    List<String> fields,
    Duration timeout) {}
