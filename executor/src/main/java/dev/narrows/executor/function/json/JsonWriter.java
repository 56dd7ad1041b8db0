package dev.narrows.executor.function.json;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;

/** Writes valid JSON again, in one of two regular forms. */
final class JsonWriter {
  /** As in PostgreSQL's numeric. */
  private static final int MAX_WHOLE_DIGITS = 131_072;

  private static final int MAX_SCALE = 16_383;

  private static final Comparator<byte[]> SHORTEST_FIRST =
      Comparator.<byte[]>comparingInt(name -> name.length).thenComparing(Arrays::compareUnsigned);

  private JsonWriter() {}

  /** Without white space between tokens. */
  static void compact(JsonCursor value, TextWriter writer) {
    byte[] data = value.data();
    JsonScanner scanner = value.scanner();
    int position = value.from();
    while (position < value.to()) {
      int end = position + 1;
      if (data[position] == '"') {
        scanner.moveTo(position);
        scanner.skipValue();
        end = scanner.position();
      }
      if (!JsonScanner.isSpace(data[position])) {
        writer.append(data, position, end);
      }
      position = end;
    }
  }

  /**
   * As PostgreSQL writes a jsonb: of equal names only the last, names by their length and then
   * their bytes, numbers without exponents, and no escape that isn't needed.
   */
  static void normalize(JsonScanner scanner, TextWriter writer) {
    byte[] data = scanner.data();
    int start = scanner.position();
    switch (scanner.peek()) {
      case '{' -> normalizeObject(scanner, writer);
      case '[' -> normalizeArray(scanner, writer);
      default -> {
        scanner.skipValue();
        normalizeScalar(data, start, scanner.position(), writer);
      }
    }
  }

  private static void normalizeArray(JsonScanner scanner, TextWriter writer) {
    JsonStrings.append('[', writer);
    boolean first = true;
    for (boolean more = scanner.enter(); more; more = scanner.advance(false)) {
      separate(first, writer);
      normalize(scanner, writer);
      first = false;
    }
    JsonStrings.append(']', writer);
  }

  private static void normalizeObject(JsonScanner scanner, TextWriter writer) {
    Map<byte[], Integer> values = new TreeMap<>(SHORTEST_FIRST);
    for (boolean more = scanner.enter(); more; more = scanner.advance(true)) {
      byte[] name = JsonStrings.decode(scanner.data(), scanner.nameStart(), scanner.nameEnd());
      values.put(name, scanner.position());
      scanner.skipValue();
    }
    int end = scanner.position();
    JsonStrings.append('{', writer);
    boolean first = true;
    for (Map.Entry<byte[], Integer> member : values.entrySet()) {
      separate(first, writer);
      writeString(member.getKey(), writer);
      JsonStrings.append(':', writer);
      JsonStrings.append(' ', writer);
      scanner.moveTo(member.getValue());
      normalize(scanner, writer);
      first = false;
    }
    JsonStrings.append('}', writer);
    scanner.moveTo(end);
  }

  private static void normalizeScalar(byte[] data, int from, int to, TextWriter writer) {
    if (data[from] == '"' && JsonStrings.hasEscapes(data, from, to)) {
      writeString(JsonStrings.decode(data, from, to), writer);
    } else if (isIrregularNumber(data, from, to)) {
      writer.append(plain(new String(data, from, to - from, StandardCharsets.US_ASCII)));
    } else {
      writer.append(data, from, to);
    }
  }

  /** Whether it is a number that has an exponent, or may be a negative zero. */
  private static boolean isIrregularNumber(byte[] data, int from, int to) {
    if (data[from] != '-' && (data[from] < '0' || data[from] > '9')) {
      return false;
    }
    boolean irregular = data[from] == '-' && data[from + 1] == '0';
    for (int position = from; position < to; position++) {
      irregular |= data[position] == 'e' || data[position] == 'E';
    }
    return irregular;
  }

  private static String plain(String text) {
    try {
      BigDecimal number = text.length() > MAX_WHOLE_DIGITS ? null : new BigDecimal(text);
      if (number != null
          && number.scale() <= MAX_SCALE
          && (long) number.precision() - number.scale() <= MAX_WHOLE_DIGITS) {
        return number.toPlainString();
      }
    } catch (NumberFormatException _) {
      // The exponent is past an int.
    }
    throw new QueryException(ErrorCode.OUT_OF_RANGE, "A number in JSON has too many digits");
  }

  private static void writeString(byte[] text, TextWriter writer) {
    JsonStrings.encode(Text.copyOf(text).data(), 0, text.length, writer);
  }

  private static void separate(boolean first, TextWriter writer) {
    if (!first) {
      JsonStrings.append(',', writer);
      JsonStrings.append(' ', writer);
    }
  }
}
