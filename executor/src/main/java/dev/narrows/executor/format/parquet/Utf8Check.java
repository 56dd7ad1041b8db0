package dev.narrows.executor.format.parquet;

import com.google.common.base.Utf8;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.format.DecodedColumn;
import dev.narrows.executor.format.FaultyColumn;
import dev.narrows.executor.format.StringColumn;
import dev.narrows.executor.simd.Ascii;

/** Finds strings that are not UTF-8, which string functions and Arrow's readers rely on. */
final class Utf8Check {
  /** What some strings hold. Of strings from several pages, the later constant holds. */
  enum Finding {
    ASCII,
    /** UTF-8, or the bytes of a binary column. */
    WELL_FORMED,
    MALFORMED
  }

  private Utf8Check() {}

  /**
   * Passes over the whole page at once, and looks closer only at strings with bytes beyond ASCII.
   * The offsets are those of {@link PageStrings}.
   */
  static Finding inspect(byte[] data, int[] offsets, int prefixBytes, int count) {
    int end = offsets[count];
    int index = 0;
    Finding finding = Finding.ASCII;
    int position = Ascii.skip(data, offsets[0], end);
    while (position < end) {
      while (offsets[index + 1] <= position) {
        index++;
      }
      int next = offsets[index] + prefixBytes;
      // A byte before the string's start is only part of its length.
      if (position >= next) {
        next = offsets[index + 1];
        if (!Utf8.isWellFormed(data, position, next - position)) {
          return Finding.MALFORMED;
        }
        finding = Finding.WELL_FORMED;
      }
      position = Ascii.skip(data, next, end);
    }
    return finding;
  }

  /** The strings, of which those that are not UTF-8 fail a query that reads them. */
  static DecodedColumn markFaults(StringColumn strings, String name) {
    return FaultyColumn.of(
        strings,
        row -> !Utf8.isWellFormed(strings.data(), strings.start(row), strings.length(row)),
        ErrorCode.UNREADABLE_FILE,
        "the string column " + name + " has a value that is not valid UTF-8");
  }
}
