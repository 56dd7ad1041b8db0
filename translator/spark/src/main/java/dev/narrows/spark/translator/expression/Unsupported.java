package dev.narrows.spark.translator.expression;

/** Says why something stays in Spark. The message is a sentence for EXPLAIN, with any remedy. */
public final class Unsupported extends RuntimeException {
  /** The reason leaves out the values and names of one query, so that reports can count it. */
  public Unsupported(String reason) {
    super(reason, null, false, false);
  }

  public static Unsupported of(String what) {
    return new Unsupported(what + " is not supported");
  }

  public static Unsupported rowsFromSpark() {
    return new Unsupported(
        "Its rows come from Spark, and sending them would cost more than it saves");
  }

  /** Refuses what the words name, if the condition holds. */
  public static void when(boolean condition, String what) {
    if (condition) {
      throw of(what);
    }
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
