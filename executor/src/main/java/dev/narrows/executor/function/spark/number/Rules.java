package dev.narrows.executor.function.spark.number;

import dev.narrows.executor.function.loop.Binding;

/** Whether a cast to an integer checks its value, or makes what it can of it. */
enum Rules {
  ANSI,
  LEGACY;

  static final String OPTION = "rules: ANSI, LEGACY";

  static Rules of(Binding binding) {
    return binding.hasOption("rules", "LEGACY") ? LEGACY : ANSI;
  }
}
