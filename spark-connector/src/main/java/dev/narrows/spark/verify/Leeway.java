package dev.narrows.spark.verify;

/**
 * How far two right values of a column may differ.
 *
 * @param reason what in the query allows it
 */
record Leeway(Kind kind, String reason) {
  static final Leeway NONE = new Leeway(Kind.NONE, "");

  /** The kinds, from the strictest. */
  enum Kind {
    NONE,
    /** A floating-point number whose last digits depend on the order of rows. */
    ROUNDING,
    /** An array whose elements may come in any order. */
    ELEMENT_ORDER,
    /** A value that may be quite another. */
    ANY
  }

  static Leeway any(String reason) {
    return new Leeway(Kind.ANY, reason);
  }

  boolean is(Kind other) {
    return kind == other;
  }

  /** That of a value which is computed from this one in some way that we don't follow. */
  Leeway derived() {
    return is(Kind.NONE) ? this : any(reason);
  }

  Leeway or(Leeway other) {
    return other.kind.compareTo(kind) > 0 ? other : this;
  }
}
