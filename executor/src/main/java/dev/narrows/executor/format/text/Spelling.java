package dev.narrows.executor.format.text;

import org.jspecify.annotations.Nullable;

/** The two choices on which the meaning of numbers and dates depends. Null is not known. */
public record Spelling(@Nullable DecimalMark mark, @Nullable DateOrder order) {
  public static final Spelling STANDARD = new Spelling(DecimalMark.POINT, null);

  /** The other of the two characters groups thousands. */
  public enum DecimalMark {
    POINT,
    COMMA
  }

  /** Which of the two numbers before the year is the day. */
  public enum DateOrder {
    DMY,
    MDY
  }

  /** With the other's choices where this has none. */
  public Spelling or(Spelling other) {
    return new Spelling(mark == null ? other.mark : mark, order == null ? other.order : order);
  }
}
