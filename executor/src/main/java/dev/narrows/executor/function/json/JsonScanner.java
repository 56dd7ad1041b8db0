package dev.narrows.executor.function.json;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.simd.Ascii;
import dev.narrows.executor.vector.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Steps through the bytes of one JSON value, and fails at the first that RFC 8259 forbids. */
public final class JsonScanner {
  private static final int MAX_DEPTH = 1000;
  private static final int SHOWN_BYTES = 60;

  private final int limit;
  private byte[] data = {};
  private int start;
  private int end;
  private int position;
  private int openContainers;

  /** The name of the member last entered, with its quotes. */
  private int nameStart;

  private int nameEnd;
  private boolean nameHasEscapes;

  /** Text that is not JSON. It has no stack trace, since telling valid from invalid catches it. */
  public static final class Malformed extends RuntimeException {
    Malformed() {
      super(null, null, false, false);
    }
  }

  JsonScanner() {
    this(Integer.MAX_VALUE);
  }

  /** Refuses more bytes than this in a number or a name, and more containers open at once. */
  public JsonScanner(int limit) {
    this.limit = limit;
  }

  /** Goes to the first byte that is not white space. */
  public JsonScanner open(byte[] bytes, int from, int to) {
    data = bytes;
    start = from;
    end = to;
    position = from;
    openContainers = 0;
    skipSpace();
    return this;
  }

  public byte[] data() {
    return data;
  }

  public int position() {
    return position;
  }

  void moveTo(int offset) {
    position = offset;
  }

  public int nameStart() {
    return nameStart;
  }

  public int nameEnd() {
    return nameEnd;
  }

  /** Whether the member last entered has this name. */
  public boolean hasName(Text name) {
    return hasName(name.data(), name.start(), name.length());
  }

  boolean hasName(byte[] text, int offset, int length) {
    if (!nameHasEscapes) {
      return nameEnd - nameStart - 2 == length
          && Bytes.equal(data, nameStart + 1, text, offset, length);
    }
    return JsonStrings.is(data, nameStart, nameEnd, text, offset, length);
  }

  /** The current byte, or zero at the end. */
  public int peek() {
    return position < end ? data[position] : 0;
  }

  /** Enters the object or array that starts here. False if it is empty, and so passed already. */
  public boolean enter() {
    boolean isObject = data[position++] == '{';
    requireWithinLimit(openContainers + 1);
    skipSpace();
    if (peek() == (isObject ? '}' : ']')) {
      position++;
      return false;
    }
    openContainers++;
    if (isObject) {
      readName();
    }
    return true;
  }

  /** After a member's value, goes to that of the next. False once the container is passed. */
  public boolean advance(boolean inObject) {
    skipSpace();
    if (peek() != ',') {
      expect(inObject ? '}' : ']');
      openContainers--;
      return false;
    }
    position++;
    skipSpace();
    if (inObject) {
      readName();
    }
    return true;
  }

  public void skipValue() {
    skipValue(0);
  }

  public boolean isAtEnd() {
    return position >= end;
  }

  /** Checks that only white space is left. */
  void finish() {
    skipSpace();
    require(position == end);
  }

  public QueryException error() {
    int from = Math.max(start, position - SHOWN_BYTES);
    String shown =
        new String(data, from, Math.min(end, position + 1) - from, StandardCharsets.UTF_8);
    return new QueryException(
        ErrorCode.INVALID_VALUE,
        position >= end
            ? "The text is not JSON: it ends too soon, after '" + shown + "'"
            : "The text is not JSON: it goes wrong at the end of '" + shown + "'");
  }

  private void skipValue(int depth) {
    switch (peek()) {
      case '"' -> skipString();
      case '{', '[' -> skipContainer(depth);
      case 't' -> expect("true");
      case 'f' -> expect("false");
      case 'n' -> expect("null");
      default -> skipNumber();
    }
  }

  private void skipContainer(int depth) {
    if (depth == MAX_DEPTH) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED, "JSON is nested more than " + MAX_DEPTH + " deep");
    }
    boolean isObject = peek() == '{';
    for (boolean more = enter(); more; more = advance(isObject)) {
      skipValue(depth + 1);
    }
  }

  private void readName() {
    require(peek() == '"');
    nameStart = position;
    nameHasEscapes = skipString();
    nameEnd = position;
    requireWithinLimit(nameEnd - nameStart);
    skipSpace();
    expect(':');
    skipSpace();
  }

  /** Tells whether it had escapes. */
  private boolean skipString() {
    position++;
    for (boolean escaped = false; ; escaped = true) {
      position = Ascii.nextJsonSpecial(data, position, end);
      if (peek() != '\\') {
        expect('"');
        return escaped;
      }
      position++;
      skipEscape();
    }
  }

  private void skipEscape() {
    if (peek() != 'u') {
      require(JsonStrings.ESCAPES.indexOf(peek()) >= 0);
      position++;
      return;
    }
    position++;
    for (int digit = 0; digit < 4; digit++) {
      require(HexFormat.isHexDigit(peek()));
      position++;
    }
  }

  private void skipNumber() {
    int first = position;
    accept('-');
    if (!accept('0')) {
      skipDigits();
    }
    if (accept('.')) {
      skipDigits();
    }
    if (accept('e') || accept('E')) {
      if (!accept('+')) {
        accept('-');
      }
      skipDigits();
    }
    requireWithinLimit(position - first);
  }

  private void requireWithinLimit(int count) {
    if (count > limit) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED,
          "A number, a name or the nesting in JSON is past the limit of " + limit);
    }
  }

  private void skipDigits() {
    int first = position;
    while (peek() >= '0' && peek() <= '9') {
      position++;
    }
    require(position > first);
  }

  private void skipSpace() {
    while (isSpace(peek())) {
      position++;
    }
  }

  public static boolean isSpace(int character) {
    return character <= ' '
        && (character == ' ' || character == '\n' || character == '\t' || character == '\r');
  }

  private boolean accept(char character) {
    boolean found = peek() == character;
    position += found ? 1 : 0;
    return found;
  }

  private void expect(char character) {
    require(accept(character));
  }

  private void expect(String word) {
    for (int index = 0; index < word.length(); index++) {
      expect(word.charAt(index));
    }
  }

  private static void require(boolean valid) {
    if (!valid) {
      throw new Malformed();
    }
  }
}
