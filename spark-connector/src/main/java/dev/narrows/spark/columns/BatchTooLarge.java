package dev.narrows.spark.columns;

/** A row, or a few, that no server would take in one message. */
public final class BatchTooLarge extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A server takes 64 MB, of which headers and other rows need some. */
  private static final int MOST_MEGABYTES = 60;

  private BatchTooLarge() {
    super("A row from Spark is past the limit of %d MB".formatted(MOST_MEGABYTES));
  }

  /** Returns the size, if it is within the limit. */
  static int check(long bytes) {
    if (bytes > MOST_MEGABYTES << 20) {
      throw new BatchTooLarge();
    }
    return (int) bytes;
  }
}
