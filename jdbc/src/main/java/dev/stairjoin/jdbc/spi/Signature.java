package dev.stairjoin.jdbc.spi;

import org.apache.calcite.rel.type.RelDataType;

/**
 * What is known of a call before it runs.
 *
 * @param meaning equal for two calls that ask for the same, however they are spelled. A statement
 *     takes those for one table
 */
public record Signature(RelDataType rowType, Object meaning) {}
