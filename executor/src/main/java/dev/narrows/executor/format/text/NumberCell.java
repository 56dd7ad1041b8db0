package dev.narrows.executor.format.text;

import com.fasterxml.jackson.core.io.NumberInput;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Takes the text of one number apart. It is reused from cell to cell. */
final class NumberCell {
  /** So many digits always fit a long, and one more fits it unsigned. */
  static final int LONG_DIGITS = 18;

  /** So many digits always fit a double, as do the powers of ten up to the last here. */
  static final int DOUBLE_DIGITS = 15;

  /** The minus sign, and the spaces and the apostrophe that group digits, as bytes of UTF-8. */
  private static final Map<String, String> TYPOGRAPHIC =
      Map.of(bytesOf("−"), "-", bytesOf("\u00a0"), " ", bytesOf("\u202f"), " ", bytesOf("’"), "'");

  private static final double[] POWERS =
      DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|[+-]?inf(inity)?");

  private final char point;
  private final char otherMark;
  private char grouping;
  private char[] text = {};
  private int from;
  private int to;
  private int position;

  /** All the digits as one number, which wraps if they are too many. */
  private long digits;

  int wholeDigits;
  int scale;
  int groupMarks;
  boolean isNegative;
  boolean hasPlus;
  boolean hasExponent;
  boolean isFinite;

  /** Whether it is padded with zeros, as codes are and numbers are not. */
  boolean hasLeadingZero;

  /** Without a mark, it takes no number that has one. */
  NumberCell(Spelling.@Nullable DecimalMark mark) {
    String marks = mark == null ? "\uffff\uffff" : mark == Spelling.DecimalMark.POINT ? ".," : ",.";
    point = marks.charAt(0);
    otherMark = marks.charAt(1);
  }

  /** Says whether the text, which is not empty, is a number. */
  boolean parse(char[] characters, int start, int end) {
    if (parseAscii(characters, start, end)) {
      return true;
    }
    if (position == to || text[position] <= Byte.MAX_VALUE) {
      return false;
    }
    String plain = new String(characters, start, end - start);
    for (Map.Entry<String, String> sign : TYPOGRAPHIC.entrySet()) {
      plain = plain.replace(sign.getKey(), sign.getValue());
    }
    return parseAscii(plain.toCharArray(), 0, plain.length());
  }

  private static String bytesOf(String sign) {
    return new String(sign.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
  }

  private boolean parseAscii(char[] characters, int start, int end) {
    text = characters;
    from = start;
    to = end;
    isNegative = text[start] == '-';
    hasPlus = text[start] == '+';
    position = isNegative || hasPlus ? start + 1 : start;
    boolean startsWithZero = position < to && text[position] == '0';
    digits = 0;
    scale = 0;
    groupMarks = 0;
    hasExponent = false;
    isFinite = true;
    wholeDigits = readDigits();
    hasLeadingZero = startsWithZero && wholeDigits > 1;
    if (wholeDigits > 0 && wholeDigits <= 3 && !startsWithZero) {
      grouping = position < to && isSpacer(text[position]) ? text[position] : otherMark;
      for (; accept(grouping); groupMarks++) {
        if (readDigits() != 3) {
          return false;
        }
        wholeDigits += 3;
      }
    }
    if (accept(point)) {
      scale = readDigits();
      if (scale == 0) {
        return false;
      }
    }
    if (wholeDigits + scale == 0) {
      isFinite = false;
      return NOT_FINITE.matcher(CharBuffer.wrap(text, from, to - from)).matches();
    }
    return position == to || readExponent();
  }

  boolean isInteger() {
    return scale == 0 && !hasExponent && isFinite;
  }

  boolean fitsLong() {
    return isInteger()
        && (wholeDigits <= LONG_DIGITS
            || (wholeDigits == LONG_DIGITS + 1
                && (digits >= 0 || (digits == Long.MIN_VALUE && isNegative))));
  }

  /** The digits without the point. It is exact if they fit a long. */
  long unscaled() {
    return isNegative ? -digits : digits;
  }

  double toDouble() {
    if (!isFinite) {
      double infinity = isNegative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
      return Character.toLowerCase(text[from]) == 'n' ? Double.NaN : infinity;
    }
    if (!hasExponent && wholeDigits + scale <= DOUBLE_DIGITS) {
      // Both are exact, so the quotient is rounded correctly.
      double magnitude = (double) digits / POWERS[scale];
      return isNegative ? -magnitude : magnitude;
    }
    return NumberInput.parseDouble(standardText(), /* useFastParser= */ true);
  }

  /** The digits from the first to the last that is not zero. */
  int significantDigits() {
    int count = 0;
    int upToLast = 0;
    for (int index = from; index < to; index++) {
      char character = text[index];
      if (character >= '1' && character <= '9') {
        upToLast = ++count;
      } else if (character == '0' && count > 0) {
        count++;
      }
    }
    return upToLast;
  }

  String standardText() {
    String written = new String(text, from, to - from);
    String ungrouped = groupMarks == 0 ? written : written.replace(String.valueOf(grouping), "");
    return ungrouped.replace(point, '.');
  }

  /** Many languages group digits with a kind of space, and the Swiss with an apostrophe. */
  private static boolean isSpacer(char character) {
    return character == ' ' || character == '\'';
  }

  private boolean readExponent() {
    hasExponent = accept('e') || accept('E');
    if (!accept('-')) {
      accept('+');
    }
    int length = readDigits();
    if (!hasExponent || length == 0 || position < to) {
      return false;
    }
    // One that is too large or too small for a double is no number of ours.
    double value = toDouble();
    return value == 0 ? standardText().matches("[-+0.]*[eE].*") : Double.isFinite(value);
  }

  private int readDigits() {
    int first = position;
    int index = first;
    long value = digits;
    for (; index < to; index++) {
      char digit = (char) (text[index] - '0');
      if (digit > 9) {
        break;
      }
      value = value * 10 + digit;
    }
    digits = value;
    position = index;
    return index - first;
  }

  private boolean accept(char character) {
    if (position == to || text[position] != character) {
      return false;
    }
    position++;
    return true;
  }
}
