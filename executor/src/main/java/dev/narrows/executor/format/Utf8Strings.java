package dev.narrows.executor.format;

import com.google.common.base.Utf8;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.simd.Ascii;
import dev.narrows.executor.vector.BytesVector;

/** Refuses strings that are not UTF-8, which string functions and Arrow's readers rely on. */
public final class Utf8Strings {
  private Utf8Strings() {}

  /** The strings lie within so many bytes at the start of their array. */
  public static void require(BytesVector strings, int count, int bytes) {
    if (Ascii.skip(strings.data(), 0, bytes) == bytes) {
      return;
    }
    for (int row = 0; row < count; row++) {
      if (!strings.isNull(row)
          && !Utf8.isWellFormed(strings.data(), strings.starts()[row], strings.lengths()[row])) {
        throw new QueryException(ErrorCode.INVALID_VALUE, "A string is not valid UTF-8");
      }
    }
  }
}
