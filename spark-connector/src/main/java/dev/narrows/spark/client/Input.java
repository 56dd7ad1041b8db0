package dev.narrows.spark.client;

import dev.narrows.extensions.proto.InputSource;
import dev.narrows.extensions.proto.SparkScan;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Rows that a plan reads as its {@code dev.narrows.Input} of the same position.
 *
 * @param batches as {@link EncodedBatches} makes them. It is asked once, when the inputs before it
 *     have been sent.
 * @param source where the server finds the rows by itself, in which case they are not sent
 */
public record Input(
    List<DataType> types, Supplier<Iterator<byte[]>> batches, @Nullable InputSource source) {
  public Input(List<DataType> types, Supplier<Iterator<byte[]>> batches) {
    this(types, batches, null);
  }

  public static Input ofFiles(SparkScan files) {
    return new Input(
        List.of(), Collections::emptyIterator, InputSource.newBuilder().setFiles(files).build());
  }

  public boolean isFiles() {
    return source != null && source.hasFiles();
  }
}
