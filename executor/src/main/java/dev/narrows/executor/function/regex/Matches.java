package dev.narrows.executor.function.regex;

/** The matches of a pattern in one text, from first to last. Positions are offsets in its array. */
public interface Matches {
  /** Moves to the next match, if there is one. */
  boolean next();

  /** Where a group of the pattern starts, or -1 if it takes no part. Group 0 is the whole match. */
  int start(int group);

  /** The end of a group that has a start. */
  int end(int group);
}
