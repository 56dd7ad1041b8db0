package dev.narrows.executor.function.spark.aggregate;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.type.Type;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The sizes of Spark's UnsafeRow, in which everything is padded to words with zeros.
 *
 * <p>A struct has a bit for each NULL, a word for each field, and then the values that have no
 * fixed size, whose words hold their offset and their length. An array starts with its length, and
 * its slots are only as wide as their type. A map is the size of its keys' array, and then two
 * arrays.
 */
final class RowFormat {
  static final int WORD = Long.BYTES;

  /** A struct keeps this much room for a wide decimal, even for a NULL. */
  static final int DECIMAL_BYTES = 2 * WORD;

  static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private RowFormat() {}

  static Type.Struct rowType(Type type) {
    if (!(type instanceof Type.Struct struct)) {
      throw QueryException.unsupported("One of Spark's rows of the type " + type);
    }
    requireKnown(struct);
    return struct;
  }

  private static void requireKnown(Type type) {
    switch (type) {
      case Type.Nested nested -> nested.children().forEach(RowFormat::requireKnown);
      case Type.Interval _ ->
          throw QueryException.unsupported("An interval in one of Spark's rows");
      default -> {}
    }
  }

  /** The bytes of a slot that its value uses. */
  static int width(Type type) {
    return switch (type) {
      case Type.Simple.BOOLEAN, Type.Simple.TINYINT -> Byte.BYTES;
      case Type.Simple.SMALLINT -> Short.BYTES;
      case Type.Simple.INTEGER, Type.Simple.REAL, Type.Simple.DATE, Type.Simple.MONTH_INTERVAL ->
          Integer.BYTES;
      default -> WORD;
    };
  }

  static long nullBytes(long count) {
    return Math.ceilDiv(count, Long.SIZE) * WORD;
  }

  static long padded(long bytes) {
    return Math.ceilDiv(bytes, WORD) * WORD;
  }
}
