package dev.narrows.executor.format.text;

/**
 * Whole records of a text, which one worker parses.
 *
 * @param isSmall whether it was kept small, for the optimizer's sample
 */
public record Piece(long start, int length, boolean isSmall, boolean isLast) {
  public long end() {
    return start + length;
  }
}
