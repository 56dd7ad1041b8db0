package dev.narrows.executor.format.delta;

import dev.narrows.executor.error.QueryException;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a file that are no longer in its table.
 *
 * @param file null if the log itself has them
 */
public record DeletionVector(DeletionVectorDescriptor descriptor, LogFiles.@Nullable Entry file) {
  private static final long MOST_ROWS = 1 << 30;

  static DeletionVector of(DeletionVectorDescriptor descriptor, KernelFiles files)
      throws IOException {
    return new DeletionVector(
        descriptor,
        descriptor.isInline() ? null : files.find(descriptor.getAbsolutePath(KernelFiles.ROOT)));
  }

  /** By their places in the file. */
  BitSet read() throws IOException {
    LogFiles onlyItsOwn =
        new LogFiles() {
          @Override
          public List<Entry> list(String folder) {
            return List.of();
          }

          @Override
          public Optional<Entry> find(String path) {
            return Optional.ofNullable(file);
          }
        };
    long[] rows;
    try {
      Engine engine = DefaultEngine.create(new KernelFiles(onlyItsOwn));
      rows =
          DeletionVectorUtils.loadNewDvAndBitmap(engine, KernelFiles.ROOT, descriptor)._2.toArray();
    } catch (RuntimeException failure) {
      throw new IOException(
          "its deletion vector cannot be read: " + KernelFiles.reasonOf(failure), failure);
    }
    if (Arrays.stream(rows).anyMatch(row -> row >= MOST_ROWS)) {
      throw QueryException.unsupported("A deletion vector for a file of over a billion rows");
    }
    BitSet deleted = new BitSet();
    Arrays.stream(rows).forEach(row -> deleted.set((int) row));
    return deleted;
  }
}
