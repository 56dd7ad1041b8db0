package dev.narrows.executor.simd;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The preferred species, and the shorter ones that widen into them. */
final class PackedSpecies {
  static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;
  static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_PREFERRED;
  static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
  static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;

  static final VectorSpecies<Byte> HALF = fraction(2);
  static final VectorSpecies<Integer> HALF_INTS = HALF.withLanes(int.class);
  static final VectorSpecies<Byte> QUARTER = fraction(4);
  static final VectorSpecies<Byte> EIGHTH = fraction(8);

  private PackedSpecies() {}

  /** Under 256 bits the shorter species do not exist, and scalar loops are about as fast. */
  static boolean areWide() {
    return Cpu.fastMasks();
  }

  static IntVector bytesAsInts(byte[] data, int address) {
    return (IntVector)
        ByteVector.fromArray(QUARTER, data, address).convertShape(VectorOperators.B2I, INTS, 0);
  }

  static IntVector shortsAsInts(byte[] data, int address) {
    return (IntVector)
        ByteVector.fromArray(HALF, data, address)
            .reinterpretAsShorts()
            .convertShape(VectorOperators.S2I, INTS, 0);
  }

  static IntVector ints(byte[] data, int address) {
    return ByteVector.fromArray(BYTES, data, address).reinterpretAsInts();
  }

  static LongVector longs(byte[] data, int address) {
    return ByteVector.fromArray(BYTES, data, address).reinterpretAsLongs();
  }

  private static VectorSpecies<Byte> fraction(int divisor) {
    int bits = Math.max(Long.SIZE, BYTES.vectorBitSize() / divisor);
    return VectorSpecies.of(byte.class, VectorShape.forBitSize(bits));
  }
}
