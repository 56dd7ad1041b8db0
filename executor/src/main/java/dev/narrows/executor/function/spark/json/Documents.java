package dev.narrows.executor.function.spark.json;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.json.JsonScanner;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.VectorBuffer;

/**
 * Opens documents as Spark does: only the first value counts, and its strings may have single
 * quotes and control characters. The rare document that has those is first respelled as strict
 * JSON.
 */
final class Documents {
  /**
   * Spark takes deeper nesting, longer numbers, and much longer names and strings for malformed.
   */
  private static final int LIMIT = 1000;

  private static final int LONGEST_DOCUMENT = 20_000_000;
  private static final int ESCAPE_DIGITS = 4;

  private final JsonScanner scanner = newScanner();
  private final VectorBuffer respelled;

  /** Passes over the whole value at the scanner. It starts afresh if it is called again. */
  interface Reader {
    /** False if there is no result. */
    boolean read(JsonScanner scanner);
  }

  Documents(MemoryBudget memory) {
    respelled = new VectorBuffer(memory);
  }

  static JsonScanner newScanner() {
    return new JsonScanner(LIMIT);
  }

  static JsonScanner open(Text document, JsonScanner scanner) {
    if (document.length() > LONGEST_DOCUMENT) {
      throw new QueryException(ErrorCode.LIMIT_EXCEEDED, "A JSON document has more than 20 MB");
    }
    return scanner.open(document.data(), document.start(), document.end());
  }

  /** False if the document is malformed, or the reader has no result. */
  boolean read(Text document, Reader reader) {
    try {
      return reader.read(open(document, scanner));
    } catch (JsonScanner.Malformed _) {
      return readRespelled(document, reader);
    }
  }

  private boolean readRespelled(Text document, Reader reader) {
    TextWriter strict = new TextWriter(respelled, 0);
    int offset = document.start();
    while (offset < document.end()) {
      byte next = document.data()[offset];
      if (next == '"' || next == '\'') {
        offset = respellString(document, offset, strict);
      } else {
        strict.appendByte(next);
        offset++;
      }
    }
    try {
      return reader.read(scanner.open(strict.data(), 0, strict.position()));
    } catch (JsonScanner.Malformed _) {
      return false;
    }
  }

  /** Returns where the string ends. */
  private static int respellString(Text document, int start, TextWriter strict) {
    byte[] data = document.data();
    strict.appendByte('"');
    int offset = start + 1;
    while (offset < document.end() && data[offset] != data[start]) {
      if (data[offset] == '\\' && offset + 1 < document.end()) {
        requireAsciiDigits(document, offset + 1);
        strict.append(data, data[offset + 1] == '\'' ? offset + 1 : offset, offset + 2);
        offset += 2;
      } else {
        JsonOutput.escape(data, offset, offset + 1, strict);
        offset++;
      }
    }
    if (offset < document.end()) {
      strict.appendByte('"');
    }
    return offset + 1;
  }

  /**
   * Jackson looks only at the low byte of a digit, and so accepts some letters of other scripts.
   */
  private static void requireAsciiDigits(Text document, int letter) {
    int end = Math.min(letter + 1 + ESCAPE_DIGITS, document.end());
    for (int offset = letter + 1; offset < end && document.data()[letter] == 'u'; offset++) {
      if (document.data()[offset] < 0) {
        throw QueryException.unsupported("A JSON escape with digits outside ASCII");
      }
    }
  }
}
