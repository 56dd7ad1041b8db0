package dev.narrows.executor.function.spark.json;

import dev.narrows.executor.function.loop.PlainNumber;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.number.NumberCasts;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of valid JSON. */
final class JsonNumbers {
  private final PlainNumber plain = new PlainNumber();
  private Text text = Text.empty();

  /** Whether it has neither a fraction nor an exponent. */
  static boolean isWhole(byte[] data, int from, int to) {
    for (int offset = from; offset < to; offset++) {
      if (data[offset] == '.' || data[offset] > '9') {
        return false;
      }
    }
    return true;
  }

  double toFloat(byte[] data, int from, int to, boolean real) {
    if (!plain.read(textOf(data, from, to))) {
      return real ? Float.parseFloat(text.toString()) : Double.parseDouble(text.toString());
    }
    double nearest = NumberCasts.nearestFloat(plain.unscaled(), plain.scale(), real);
    // Only with a fraction does a zero keep its sign.
    return data[from] == '-' && plain.scale() > 0 ? -Math.abs(nearest) : nearest;
  }

  /** The number without its point, or null unless it is plain and has at most 38 digits. */
  @Nullable PlainNumber toPlain(byte[] data, int from, int to) {
    return plain.read(textOf(data, from, to)) ? plain : null;
  }

  @SuppressWarnings("ReferenceEquality") // A batch has one array.
  private Text textOf(byte[] data, int from, int to) {
    text = text.data() == data ? text : Text.over(data);
    return text.narrow(from, to);
  }
}
