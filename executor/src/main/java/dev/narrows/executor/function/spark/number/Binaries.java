package dev.narrows.executor.function.spark.number;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.number.BitOperations;
import dev.narrows.generator.ScalarFunction;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Casts to binaries and from them. */
final class Binaries {
  private static final HexFormat SHOWN = HexFormat.ofDelimiter(" ").withUpperCase();

  private Binaries() {}

  /** The bytes of the integer's own width, the highest first. */
  @ScalarFunction("spark_cast(int) -> binary")
  static void ofInteger(long value, BitOperations.Width width, TextWriter writer) {
    for (int shift = width.bits() - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
      writer.appendByte((int) (value >> shift));
    }
  }

  /** Spark's strings may hold any bytes, but ours are UTF-8. */
  @ScalarFunction("spark_cast(binary) -> string")
  static Text asString(Text bytes, Failures failures) {
    if (!bytes.isAscii() && !bytes.is(bytes.toString().getBytes(StandardCharsets.UTF_8))) {
      failures.mark(Failure.NOT_ENCODED);
    }
    return bytes;
  }

  @ScalarFunction("spark_show(binary) -> string")
  static void show(Text bytes, TextWriter writer) {
    writer.append("[" + SHOWN.formatHex(bytes.data(), bytes.start(), bytes.end()) + "]");
  }
}
