package dev.narrows.executor.profile.report;

/** The figures that every entry has. */
enum Figure {
  ROWS("Rows"),
  ESTIMATE("Estimate"),
  TIME("Time"),
  SHARE("Share"),
  MEMORY("Memory"),
  SPILL("Spill");

  private static final String NOTHING = "-";

  private final String label;

  Figure(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  /** An operator that never ran has no rows, which is not to say that it would have found none. */
  String of(Entry entry) {
    if (!entry.ran() && this != ESTIMATE) {
      return NOTHING;
    }
    return switch (this) {
      case ROWS -> Units.number(entry.rows());
      case ESTIMATE -> Units.estimate(entry.estimate());
      case TIME -> Units.time(entry.work().nanoseconds());
      case SHARE -> Units.share(entry.share());
      case MEMORY -> bytes(entry.work().peakMemoryBytes());
      case SPILL -> bytes(entry.work().spilledBytes());
    };
  }

  private static String bytes(long bytes) {
    return bytes == 0 ? NOTHING : Units.bytes(bytes);
  }
}
