package dev.narrows.executor.function.loop;

import dev.narrows.executor.type.Type;

/** Reads the usual form of a number, which is a sign, some digits and a point, into 128 bits. */
public final class PlainNumber {
  private final Wide unscaled = new Wide();
  private final Wide addend = new Wide();
  private int scale;
  private boolean negative;

  public static PlainNumber of(Binding unused) {
    return new PlainNumber();
  }

  public Wide unscaled() {
    return unscaled;
  }

  public int scale() {
    return scale;
  }

  public boolean hasMinus() {
    return negative;
  }

  /** Returns false for any other form, and for more digits than a decimal has. */
  public boolean read(Text text) {
    byte[] data = text.data();
    negative = isNegative(text);
    int point = text.end() - 1;
    boolean hasPoint = false;
    int count = 0;
    long leading = 0;
    for (int offset = afterSign(text); offset < text.end(); offset++) {
      int digit = data[offset] - '0';
      if (data[offset] == '.' && !hasPoint) {
        hasPoint = true;
        point = offset;
      } else if (digit < 0 || digit > 9 || count == Type.Decimal.MAX_PRECISION) {
        return false;
      } else if (++count <= PowersOfTen.MAX_LONG_EXPONENT) {
        leading = leading * 10 + digit;
        unscaled.set(leading);
      } else {
        unscaled.multiply(10);
        unscaled.add(addend.set(digit));
      }
    }
    if (negative) {
      unscaled.negate();
    }
    scale = text.end() - 1 - point;
    return count > 0;
  }

  public static boolean isNegative(Text text) {
    return text.length() > 0 && text.data()[text.start()] == '-';
  }

  public static int afterSign(Text text) {
    boolean signed = isNegative(text) || (text.length() > 0 && text.data()[text.start()] == '+');
    return signed ? text.start() + 1 : text.start();
  }
}
