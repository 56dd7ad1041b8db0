package dev.narrows.spark.report;

/**
 * What came of running part of a query both ways.
 *
 * @param reason names no value, so that it can be counted and passed around
 * @param details for the log, such as rows that only one of the engines gave
 */
public record Verdict(Kind kind, String reason, String details) {
  public static final Verdict VERIFIED = new Verdict(Kind.VERIFIED, "", "");
  public static final Verdict NONDETERMINISTIC = unverified("The query is nondeterministic", "");

  /** The kinds, from the best. A query has the worst of its parts'. */
  public enum Kind {
    VERIFIED,
    UNVERIFIED,
    DIFFERENT
  }

  public static Verdict unverified(String reason, String details) {
    return new Verdict(Kind.UNVERIFIED, reason, details);
  }

  public static Verdict different(String reason, String details) {
    return new Verdict(Kind.DIFFERENT, reason, details);
  }

  public Verdict or(Verdict other) {
    return other.kind.compareTo(kind) > 0 ? other : this;
  }
}
