package dev.narrows.spark.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Sessions;
import dev.narrows.spark.translator.expression.Scala;
import java.io.File;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.storage.DiskBlockManager;
import org.junit.jupiter.api.Test;

class LocalShuffleTest {
  private static final int BATCHES = 300;
  private static final int BATCH_BYTES = 1000;

  private final SparkContext context = Sessions.shared().sparkContext();
  private final DiskBlockManager disk = context.env().blockManager().diskBlockManager();
  private final JavaRDD<byte[]> spread = BatchShuffle.spread(batches(context), 2, SQLConf.get());

  @Test
  void batchesAreStoredUncompressedUntilSparkDropsTheShuffle() {
    assertComesInOrder();
    assertThat(dataFiles())
        .singleElement()
        .matches(file -> file.length() > BATCHES * BATCH_BYTES, "is not compressed");

    context.env().shuffleManager().unregisterShuffle(shuffleId(spread.rdd()));

    assertThat(dataFiles()).isEmpty();
  }

  @Test
  void aLostFileIsWrittenAgain() {
    assertThat(dataFiles()).singleElement().matches(File::delete);

    assertComesInOrder();
  }

  private void assertComesInOrder() {
    assertThat(spread.getNumPartitions()).isEqualTo(2);
    assertThat(spread.collect())
        .containsExactlyElementsOf(
            IntStream.range(0, BATCHES).mapToObj(LocalShuffleTest::batch).toList());
  }

  private List<File> dataFiles() {
    String name = "shuffle_" + shuffleId(spread.rdd()) + "_.*[.]data";
    return Scala.<File>list(disk.getAllFiles()).stream()
        .filter(file -> file.getName().matches(name))
        .toList();
  }

  private static int shuffleId(RDD<?> reader) {
    return reader.dependencies().head() instanceof ShuffleDependency<?, ?, ?> shuffle
        ? shuffle.shuffleId()
        : shuffleId(reader.dependencies().head().rdd());
  }

  private static RDD<byte[]> batches(SparkContext context) {
    return JavaSparkContext.fromSparkContext(context)
        .parallelize(IntStream.range(0, BATCHES).boxed().toList(), 1)
        .map(LocalShuffleTest::batch)
        .rdd();
  }

  private static byte[] batch(int number) {
    return ByteBuffer.allocate(BATCH_BYTES).putInt(number).array();
  }
}
