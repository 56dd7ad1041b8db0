package dev.narrows.executor.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoutingTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7, 200, 2000, 65_537, (1 << 24) - 1})
  void aRowGoesToItsNumberModuloThePartitions(int partitions) {
    long[] numbers =
        LongStream.concat(
                LongStream.of(
                    0, -1, 1, partitions, -partitions, Integer.MIN_VALUE, Integer.MAX_VALUE),
                new SplittableRandom(partitions).ints(20_000).asLongStream())
            .toArray();
    int[] routed = new int[numbers.length];

    new Routing.Modulo(partitions, 0)
        .newRouter(List.of(), MemoryBudget.root(1 << 20))
        .route(new FlatVector[] {new LongVector(numbers, null)}, numbers.length, routed, 0);

    assertThat(routed)
        .isEqualTo(
            LongStream.of(numbers).mapToInt(number -> Math.floorMod(number, partitions)).toArray());
  }
}
