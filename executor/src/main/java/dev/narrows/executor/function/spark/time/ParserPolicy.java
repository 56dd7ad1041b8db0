package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.Binding;

/** Which formatter reads and writes datetime patterns: Spark's setting timeParserPolicy. */
enum ParserPolicy {
  CORRECTED,
  /** The modern one, but it is an error if only the legacy one can read a text. */
  EXCEPTION,
  LEGACY;

  static final String OPTION = "parser_policy: CORRECTED, EXCEPTION, LEGACY";

  static ParserPolicy of(Binding binding) {
    return valueOf(binding.options().getOrDefault("parser_policy", CORRECTED.name()));
  }
}
