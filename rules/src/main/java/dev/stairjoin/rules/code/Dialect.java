package dev.stairjoin.rules.code;

import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.validate.SqlConformance;

/** What the meaning of an expression depends on: the host engine's types and conformance. */
public record Dialect(RexBuilder rex, SqlConformance conformance) {}
