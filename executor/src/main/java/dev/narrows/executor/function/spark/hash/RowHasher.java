package dev.narrows.executor.function.spark.hash;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.Dictionary;
import dev.narrows.executor.vector.DictionaryVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.WideVector;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Hashes rows a column at a time. The hash of each value seeds that of the next, also inside nested
 * values, and a NULL changes nothing. One worker uses it.
 */
public final class RowHasher {
  private static final int WIDE_BYTES = 2 * Long.BYTES;

  private final HashAlgorithm algorithm;
  private final VectorBuffer flattened;
  private final VectorBuffer scratch;
  private final ByteBuffer decimal = ByteBuffer.allocate(WIDE_BYTES + BytesVector.PADDING);

  public RowHasher(HashAlgorithm algorithm, MemoryBudget memory) {
    this.algorithm = algorithm;
    flattened = new VectorBuffer(memory);
    scratch = new VectorBuffer(memory);
  }

  /** Takes one more column into the hashes, which start as the seed. */
  public void add(Type type, Vector column, long[] hashes, int size) {
    if (type instanceof Type.Struct(List<Field> fields) && column instanceof StructVector structs) {
      for (int index = 0; index < fields.size(); index++) {
        add(fields.get(index).type(), structs.fields()[index], hashes, size);
      }
    } else if (type instanceof Type.Nested || Type.mayBeWide(type)) {
      for (int row = 0; row < size; row++) {
        hashes[row] = ofValue(type, column, row, hashes[row]);
      }
    } else {
      addFlat(type, column.flatten(size, flattened), hashes, size);
    }
  }

  /** The slots of NULLs are hashed too and then put back, so that the loops have no branch. */
  private void addFlat(Type type, FlatVector column, long[] hashes, int size) {
    if (column instanceof BytesVector bytes) {
      algorithm.addBytes(bytes, hashes, size);
      return;
    }
    boolean[] nulls = column.nulls();
    long[] before = scratch.highs(size);
    if (nulls != null) {
      System.arraycopy(hashes, 0, before, 0, size);
    }
    if (isHashedAsInt(type)) {
      algorithm.addInts(words(type, column, size), hashes, size);
    } else {
      algorithm.addLongs(words(type, column, size), hashes, size);
    }
    if (nulls != null) {
      for (int row = 0; row < size; row++) {
        hashes[row] = nulls[row] ? before[row] : hashes[row];
      }
    }
  }

  private long[] words(Type type, FlatVector column, int size) {
    if (!(column instanceof DoubleVector doubles)) {
      return column instanceof WideVector wides ? wides.lows() : ((LongVector) column).values();
    }
    boolean real = type.equals(Type.REAL);
    long[] words = scratch.longs(size);
    for (int row = 0; row < size; row++) {
      words[row] = bits(doubles.values()[row], real);
    }
    return words;
  }

  private long ofValue(Type type, Vector vector, int row, long seed) {
    if (vector.isNull(row)) {
      return seed;
    }
    return switch (vector) {
      case DictionaryVector(int[] codes, Dictionary dictionary) ->
          ofValue(type, dictionary.values(), codes[row], seed);
      case LongVector longs ->
          ofInteger(type, longs.values()[row] >> 63, longs.values()[row], seed);
      case WideVector wides -> ofInteger(type, wides.highs()[row], wides.lows()[row], seed);
      case DoubleVector doubles ->
          ofWord(type, bits(doubles.values()[row], type.equals(Type.REAL)), seed);
      case BytesVector bytes ->
          algorithm.ofBytes(bytes.data(), bytes.starts()[row], bytes.lengths()[row], seed);
      case StructVector structs -> ofStruct(((Type.Struct) type).fields(), structs, row, seed);
      case ListVector lists -> ofList(type, lists, row, seed);
    };
  }

  private long ofStruct(List<Field> fields, StructVector structs, int row, long seed) {
    long hash = seed;
    for (int index = 0; index < fields.size(); index++) {
      hash = ofValue(fields.get(index).type(), structs.fields()[index], row, hash);
    }
    return hash;
  }

  private long ofList(Type type, ListVector lists, int row, long seed) {
    Type element = type instanceof Type.MapOf map ? map.entry() : ((Type.ListOf) type).element();
    long hash = seed;
    for (int index = 0; index < lists.lengths()[row]; index++) {
      hash = ofValue(element, lists.elements(), lists.starts()[row] + index, hash);
    }
    return hash;
  }

  /** A decimal of a wide type is hashed as the fewest bytes that hold it, the highest first. */
  private long ofInteger(Type type, long high, long low, long seed) {
    if (!Type.mayBeWide(type)) {
      return ofWord(type, low, seed);
    }
    long sign = high >> 63;
    int signBits =
        high == sign
            ? Long.SIZE + Long.numberOfLeadingZeros(low ^ sign)
            : Long.numberOfLeadingZeros(high ^ sign);
    int skipped = (signBits - 1) / Byte.SIZE;
    decimal.putLong(0, high).putLong(Long.BYTES, low);
    return algorithm.ofBytes(decimal.array(), skipped, WIDE_BYTES - skipped, seed);
  }

  private long ofWord(Type type, long word, long seed) {
    return isHashedAsInt(type) ? algorithm.ofInt((int) word, seed) : algorithm.ofLong(word, seed);
  }

  private static boolean isHashedAsInt(Type type) {
    return type instanceof Type.Simple simple
        && simple != Type.Simple.BIGINT
        && simple != Type.Simple.DOUBLE;
  }

  /** Both zeros have the same bits, and so has every NaN. */
  private static long bits(double value, boolean real) {
    return real ? Float.floatToIntBits((float) value + 0f) : Double.doubleToLongBits(value + 0.0);
  }
}
