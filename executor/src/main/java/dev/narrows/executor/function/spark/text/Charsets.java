package dev.narrows.executor.function.spark.text;

import static dev.narrows.executor.function.loop.Failures.ON_ERROR;

import com.google.common.base.Utf8;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.generator.ScalarFunction;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Strings as the bytes of a character set, and back. */
final class Charsets {
  private static final int REPLACEMENT_CHARACTER = 0xFFFD;
  private static final Set<String> NAMES =
      Set.of("us-ascii", "iso-8859-1", "utf-8", "utf-16be", "utf-16le", "utf-16", "utf-32");

  private Charsets() {}

  /** Remembers the last character set, since few calls vary it from row to row. */
  static final class LastCharset {
    private byte[] name = {};
    private @Nullable Charset charset;

    static LastCharset of(Binding unused) {
      return new LastCharset();
    }

    Charset named(Text newName) {
      if (charset == null || !newName.is(name)) {
        String known = newName.toString().toLowerCase(Locale.ROOT);
        if (!NAMES.contains(known)) {
          throw new QueryException(ErrorCode.INVALID_VALUE, "There is no character set " + newName);
        }
        name = newName.toBytes();
        charset = Charset.forName(known);
      }
      return charset;
    }
  }

  @ScalarFunction("spark_encode(string, string) -> binary")
  static void encode(Text text, Text name, LastCharset last, TextWriter writer, Failures failures) {
    try {
      ByteBuffer bytes = last.named(name).newEncoder().encode(CharBuffer.wrap(text.toString()));
      int offset = writer.extend(bytes.remaining());
      bytes.get(writer.data(), offset, bytes.remaining());
    } catch (CharacterCodingException _) {
      failures.mark(Failure.NOT_ENCODED);
    }
  }

  @ScalarFunction("spark_decode(binary, string) -> string")
  static void decode(
      Text bytes, Text name, LastCharset last, TextWriter writer, Failures failures) {
    ByteBuffer source = ByteBuffer.wrap(bytes.data(), bytes.start(), bytes.length());
    try {
      writer.append(last.named(name).newDecoder().decode(source).toString());
    } catch (CharacterCodingException _) {
      failures.mark(Failure.NOT_ENCODED);
    }
  }

  @ScalarFunction({"spark_is_utf8(binary) -> boolean", "spark_is_utf8(string) -> boolean"})
  static boolean isUtf8(Text bytes) {
    return Utf8.isWellFormed(bytes.data(), bytes.start(), bytes.length());
  }

  @ScalarFunction(
      value = {"spark_validate_utf8(binary) -> string", "spark_validate_utf8(string) -> string"},
      options = ON_ERROR)
  static Text validate(Text bytes, Failures failures) {
    if (!isUtf8(bytes)) {
      failures.mark(Failure.DOMAIN);
    }
    return bytes;
  }

  /** As Unicode advises, each longest start of a character that breaks off is replaced once. */
  @ScalarFunction({"spark_repair_utf8(binary) -> string", "spark_repair_utf8(string) -> string"})
  static void repair(Text bytes, TextWriter writer) {
    if (isUtf8(bytes)) {
      writer.append(bytes);
      return;
    }
    int start = bytes.start();
    while (start < bytes.end()) {
      int end = endOfAttempt(bytes.data(), start, bytes.end());
      if (Utf8.isWellFormed(bytes.data(), start, end - start)) {
        writer.append(bytes.data(), start, end);
      } else {
        writer.appendCodePoint(REPLACEMENT_CHARACTER);
      }
      start = end;
    }
  }

  /** Where the bytes end that could begin one character. Some first bytes limit the second. */
  private static int endOfAttempt(byte[] data, int start, int limit) {
    int first = data[start] & 0xFF;
    int length = first < 0xC2 || first > 0xF4 ? 1 : Integer.numberOfLeadingZeros(~first << 24);
    int least = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    int most = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    int end = start + 1;
    while (end < Math.min(start + length, limit)
        && (data[end] & 0xFF) >= least
        && (data[end] & 0xFF) <= most) {
      end++;
      least = 0x80;
      most = 0xBF;
    }
    return end;
  }
}
