package dev.narrows.executor.scan;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.format.FileContents;
import dev.narrows.executor.format.parquet.ParquetFormat;
import dev.narrows.executor.listing.FileErrors;
import dev.narrows.executor.listing.FileVersion;
import dev.narrows.executor.listing.Formats;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.SparkRules;
import dev.narrows.executor.type.Type;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One version of a file. Whatever it reads comes from that version, or it fails. */
final class DataFile {
  private static final long FILE_BYTES = 512;
  private static final long LEAF_BYTES = 200;
  private static final long CHUNK_BYTES = 200;

  interface Reading<T> {
    T from(ByteSource bytes) throws IOException;
  }

  private final Path path;
  private final FileVersion version;
  private final @Nullable SparkRules sparkRules;
  private final MemoryBudget memory;
  private final FileContents contents;
  private volatile boolean stale;

  /** What is kept of the file is reserved under the parent, until the file is stale. */
  DataFile(Path path, FileVersion version, @Nullable SparkRules sparkRules, MemoryBudget parent) {
    memory = parent.child("the footers and page indexes of tables");
    this.path = path;
    this.version = version;
    this.sparkRules = sparkRules;
    version.awaitNextTick();
    contents = read(this::open);
  }

  Path path() {
    return path;
  }

  /** The rules by which it is read, if they are not our own. */
  @Nullable SparkRules sparkRules() {
    return sparkRules;
  }

  FileContents contents() {
    return contents;
  }

  /** Reserves an estimate of the memory that is kept of the footer. */
  void reserveFooter() {
    long leaves = contents.fields().stream().mapToLong(field -> leafCount(field.type())).sum();
    memory.reserve(FILE_BYTES + leaves * (LEAF_BYTES + CHUNK_BYTES * contents.slices().size()));
  }

  /** Whether the file has changed or gone, or no table that is remembered has it. */
  boolean isStale() {
    return stale;
  }

  void markStale() {
    stale = true;
    memory.close();
  }

  <T> T read(Reading<T> reading) {
    return read(reading, _ -> {});
  }

  // Opening costs microseconds and decoding far more, so no handle is kept between reads.
  <T> T read(Reading<T> reading, LongConsumer bytesRead) {
    T result;
    try (LocalFile file = new LocalFile(path, version.size(), memory)) {
      result = reading.from(file);
      bytesRead.accept(file.bytesRead());
    } catch (IOException e) {
      verifyUnchanged();
      throw FileErrors.unreadable(path, e);
    } catch (QueryException e) {
      verifyUnchanged();
      throw named(e);
    }
    verifyUnchanged();
    return result;
  }

  /** The failure with the file's name in it, if the file is its cause. */
  QueryException named(QueryException failure) {
    return failure.code() == ErrorCode.OUT_OF_MEMORY
        ? failure
        : new QueryException(
            failure.code(), "Cannot read " + path + ": " + failure.getMessage(), failure);
  }

  private FileContents open(ByteSource bytes) throws IOException {
    if (sparkRules == null) {
      return Formats.of(String.valueOf(path.getFileName()), bytes).open(bytes);
    }
    HadoopChecksums.verifyEnd(path, bytes, memory);
    return ParquetFormat.open(bytes, sparkRules);
  }

  private static long leafCount(Type type) {
    return type instanceof Type.Nested nested
        ? nested.children().stream().mapToLong(DataFile::leafCount).sum()
        : 1;
  }

  private void verifyUnchanged() {
    try {
      if (FileVersion.of(path).equals(version)) {
        return;
      }
    } catch (NoSuchFileException _) {
      // Removal is a change like any other.
    } catch (IOException e) {
      throw FileErrors.unreadable(path, e);
    }
    throw new QueryException(
        ErrorCode.FILE_CHANGED,
        path + " changed while the query was reading it. Run the query again.");
  }
}
