package dev.narrows.executor.function.spark.hash;

import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.generator.ScalarFunction;

/** The hash of a value from a seed. That of several values is the hash of their struct. */
@ScalarFunction({"spark_hash(any, i32) -> i32", "spark_xxhash64(any, i64) -> i64"})
public final class HashKernel implements Kernel {
  private final Type type;
  private final LongRange range;
  private final RowHasher hasher;
  private final VectorBuffer buffer;

  public HashKernel(KernelContext context) {
    Binding binding = context.binding();
    HashAlgorithm algorithm =
        binding.name().equals("spark_hash") ? HashAlgorithm.MURMUR3 : HashAlgorithm.XXHASH64;
    type = binding.argumentType(0);
    range = LongRange.of(binding);
    hasher = new RowHasher(algorithm, context.memory());
    buffer = new VectorBuffer(context.memory());
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    LongVector seeds = (LongVector) arguments[1];
    long[] hashes = buffer.longs(size);
    System.arraycopy(seeds.values(), 0, hashes, 0, size);
    hasher.add(type, arguments[0], hashes, size);
    return new LongVector(hashes, seeds.nulls(), range.minimum(), range.maximum());
  }
}
