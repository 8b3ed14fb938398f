package dev.stairjoin.jdbc.spi;

import java.util.Map;

/**
 * One distinct call in an execution.
 *
 * @param name that of its table in the plan, such as {@code F(1)}
 * @param demand the rows that can affect the result. The function may leave out any others
 */
public record Call(String name, Map<String, String> arguments, Demand demand) {}
