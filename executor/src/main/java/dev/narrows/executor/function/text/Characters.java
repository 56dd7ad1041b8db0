package dev.narrows.executor.function.text;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.generator.ScalarFunction;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Functions that treat a string as its code points. */
public final class Characters {
  private Characters() {}

  @ScalarFunction("ascii(string) -> i32")
  static long firstCode(Text text) {
    return text.length() == 0 ? 0 : text.codePointAt(text.start());
  }

  @ScalarFunction("chr(i32) -> string")
  static void ofCode(long code, TextWriter writer, Failures failures) {
    if (code < 1
        || code > Character.MAX_CODE_POINT
        || (code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE)) {
      failures.mark(Failure.NO_CHARACTER);
    } else {
      writer.appendCodePoint((int) code);
    }
  }

  /** What each character becomes. It is remembered, since few calls vary it from row to row. */
  public static final class Translation {
    private static final int DROPPED = -1;

    private final boolean dropsZero;

    private final int[] ofAscii = IntStream.range(0, 0x80).toArray();
    private final Map<Integer, Integer> ofOthers = new HashMap<>();
    private byte[] from = {};
    private byte[] to = {};

    /** Spark drops a character that would become U+0000. */
    public Translation(boolean dropsZero) {
      this.dropsZero = dropsZero;
    }

    static Translation of(Binding unused) {
      return new Translation(false);
    }

    private void use(Text newFrom, Text newTo) {
      if (newFrom.is(from) && newTo.is(to)) {
        return;
      }
      from = newFrom.toBytes();
      to = newTo.toBytes();
      int[] sources = newFrom.toString().codePoints().toArray();
      int[] targets = newTo.toString().codePoints().toArray();
      Arrays.setAll(ofAscii, codePoint -> codePoint);
      ofOthers.clear();
      // Backwards, since it is a character's first place that counts.
      for (int index = sources.length - 1; index >= 0; index--) {
        boolean isKept = index < targets.length && !(dropsZero && targets[index] == 0);
        int target = isKept ? targets[index] : DROPPED;
        if (sources[index] < ofAscii.length) {
          ofAscii[sources[index]] = target;
        } else {
          ofOthers.put(sources[index], target);
        }
      }
    }

    private int apply(int codePoint) {
      return codePoint < ofAscii.length
          ? ofAscii[codePoint]
          : ofOthers.getOrDefault(codePoint, codePoint);
    }
  }

  @ScalarFunction("translate(string, string, string) -> string")
  public static void translate(
      Text text, Text from, Text to, Translation translation, TextWriter writer) {
    translation.use(from, to);
    for (int offset = text.start(); offset < text.end(); offset = text.next(offset)) {
      int target = translation.apply(text.codePointAt(offset));
      if (target != Translation.DROPPED) {
        writer.appendCodePoint(target);
      }
    }
  }
}
