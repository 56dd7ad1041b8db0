package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.Binding;

/** The units of time by which Spark truncates, adds and counts, from the shortest. */
enum Unit {
  MICROSECOND(1),
  MILLISECOND(Micros.PER_MILLISECOND),
  SECOND(Micros.PER_SECOND),
  MINUTE(Micros.PER_MINUTE),
  HOUR(Micros.PER_HOUR),
  DAY(1),
  WEEK(7),
  MONTH(1),
  QUARTER(3),
  YEAR(12);

  /** In microseconds, days or months, whichever is the longest that divides the unit. */
  final long size;

  Unit(long size) {
    this.size = size;
  }

  static Unit of(Binding binding) {
    return binding.enumeration(0, Unit.class);
  }
}
