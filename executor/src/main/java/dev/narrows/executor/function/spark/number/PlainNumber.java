package dev.narrows.executor.function.spark.number;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.type.Type;

/** Reads the usual form of a number, which is a sign, some digits and a point, into 128 bits. */
public final class PlainNumber {
  private final Wide unscaled = new Wide();
  private final Wide addend = new Wide();
  private int scale;

  static PlainNumber of(Binding unused) {
    return new PlainNumber();
  }

  public Wide unscaled() {
    return unscaled;
  }

  public int scale() {
    return scale;
  }

  /** Returns false for any other form, and for more digits than a decimal has. */
  public boolean read(Text text) {
    byte[] data = text.data();
    boolean negative = Reading.isNegative(text);
    int point = text.end() - 1;
    boolean hasPoint = false;
    int count = 0;
    long leading = 0;
    for (int offset = Reading.afterSign(text); offset < text.end(); offset++) {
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
}
