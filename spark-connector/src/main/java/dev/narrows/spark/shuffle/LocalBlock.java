package dev.narrows.spark.shuffle;

import dev.narrows.extensions.ShuffleFrames;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.concurrent.Callable;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.util.TaskCompletionListener;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/**
 * One map task's rows for a partition, in a file of this executor.
 *
 * @param isColumnar whether a server wrote it, and not Spark
 */
record LocalBlock(File file, long offset, long length, boolean isColumnar, MapOrigin origin) {
  static LocalBlock at(File file, long offset, long length, MapOrigin origin) throws IOException {
    try (RandomAccessFile bytes = new RandomAccessFile(file, "r")) {
      byte[] start = new byte[Integer.BYTES];
      bytes.seek(offset);
      bytes.readFully(start);
      return new LocalBlock(
          file, offset, length, ByteBuffer.wrap(start).getInt() == ShuffleFrames.MARKER, origin);
    }
  }

  /** The rows of a block that is not columnar. */
  Iterator<InternalRow> sparksRows(Serializer serializer, TaskContext task) {
    Iterator<Tuple2<Object, Object>> records =
        orLost(
            () -> {
              InputStream bytes =
                  com.google.common.io.Files.asByteSource(file)
                      .slice(offset, length)
                      .openBufferedStream();
              task.addTaskCompletionListener(
                  (TaskCompletionListener) ended -> JavaUtils.closeQuietly(bytes));
              InputStream plain =
                  SparkEnv.get().serializerManager().wrapStream(origin.blocks(), bytes);
              return CollectionConverters.asJava(
                  serializer.newInstance().deserializeStream(plain).asKeyValueIterator());
            });
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return orLost(records::hasNext);
      }

      @Override
      public InternalRow next() {
        return (InternalRow) orLost(records::next)._2();
      }
    };
  }

  private <T> T orLost(Callable<T> reading) {
    try {
      return reading.call();
    } catch (Exception failure) {
      throw origin.lost(failure);
    }
  }
}
