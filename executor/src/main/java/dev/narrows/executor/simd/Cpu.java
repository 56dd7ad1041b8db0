package dev.narrows.executor.simd;

import java.lang.invoke.SwitchPoint;
import java.util.Set;
import jdk.incubator.vector.VectorShape;

/**
 * What this CPU does in hardware. The Vector API emulates the rest, far slower than a scalar loop,
 * so a kernel that needs one of these has a scalar twin. {@code -Dnarrows.scalar=true} picks every
 * twin: for tests, and for a short job, which would end before the vectors were compiled.
 */
public final class Cpu {
  private static final boolean STARTS_SCALAR = Boolean.getBoolean("narrows.scalar");
  private static final int BITS = VectorShape.preferredShape().vectorBitSize();
  private static final boolean X86 =
      Set.of("amd64", "x86_64").contains(System.getProperty("os.arch"));

  // HotSpot prefers 512 bits on x86 only with AVX-512, and more than 128 on ARM only with SVE.
  private static final boolean PREDICATED = X86 ? BITS >= 512 : BITS > 128;

  private static final SwitchPoint END_OF_SCALAR = new SwitchPoint();

  private Cpu() {}

  /** Ends the effect of {@code narrows.scalar}. Twins agree, so kernels may be running. */
  public static void allowVectors() {
    SwitchPoint.invalidateAll(new SwitchPoint[] {END_OF_SCALAR});
  }

  /** Whether comparing lanes and turning the mask into bits is fast. */
  static boolean fastMasks() {
    return BITS >= 256 && allowed();
  }

  /**
   * Whether compressing int lanes, and cutting longs to ints, is fast. AVX2 does it by a
   * permutation.
   */
  static boolean fastCompress() {
    return (PREDICATED || (X86 && BITS == 256)) && allowed();
  }

  /** Whether turning bits into a mask, and picking from two vectors, is fast. */
  static boolean hasMaskRegisters() {
    return PREDICATED && allowed();
  }

  /** Whether any byte of a preferred vector can be moved to any lane in a few cycles. */
  static boolean fastByteShuffles() {
    return BITS >= 128 && allowed();
  }

  /** The JIT takes a switch point for a constant, and compiles again when it changes. */
  private static boolean allowed() {
    return !STARTS_SCALAR || END_OF_SCALAR.hasBeenInvalidated();
  }
}
