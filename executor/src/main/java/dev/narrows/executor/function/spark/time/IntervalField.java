package dev.narrows.executor.function.spark.time;

/** The fields of Spark's interval types, from the longest. */
enum IntervalField {
  YEAR(12, "", "\\d+", 0),
  MONTH(1, "-", "\\d+", 12),
  DAY(Micros.PER_DAY, "", "\\d{1,9}", 0),
  HOUR(Micros.PER_HOUR, " ", "\\d{1,10}", 24),
  MINUTE(Micros.PER_MINUTE, ":", "\\d{1,12}", 60),
  SECOND(Micros.PER_SECOND, ":", "\\d{1,13}", 60);

  /** In months, or in microseconds. */
  final long size;

  /** What stands between it and the field before. */
  final String separator;

  /** The digits that it may have if it comes first. */
  final String leadingDigits;

  /** How many make one of the field before. */
  final int base;

  IntervalField(long size, String separator, String leadingDigits, int base) {
    this.size = size;
    this.separator = separator;
    this.leadingDigits = leadingDigits;
    this.base = base;
  }
}
