package dev.narrows.executor.scan;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.format.FileContents;
import dev.narrows.executor.format.orc.OrcFormat;
import dev.narrows.executor.format.parquet.ParquetFormat;
import dev.narrows.executor.listing.FileAddress;
import dev.narrows.executor.listing.FileErrors;
import dev.narrows.executor.listing.FileVersion;
import dev.narrows.executor.listing.Formats;
import dev.narrows.executor.listing.FoundFile;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.SparkRules;
import dev.narrows.executor.type.Type;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One version of a file. Whatever it reads comes from that version, or it fails. */
final class DataFile {
  private static final long FILE_BYTES = 512;
  private static final long LEAF_BYTES = 200;
  private static final long CHUNK_BYTES = 200;
  private static final Set<ErrorCode> NOT_OF_FILES =
      EnumSet.of(ErrorCode.OUT_OF_MEMORY, ErrorCode.CANCELLED, ErrorCode.TIMED_OUT);

  interface Reading<T> {
    T from(ByteSource bytes) throws IOException;
  }

  private final FileAddress address;
  private final FileVersion version;
  private final @Nullable SparkRules sparkRules;
  private final MemoryBudget memory;

  /** Null for a local file. */
  private final FetchedBlocks.@Nullable OfFile blocks;

  private final FileContents contents;
  private volatile boolean stale;

  /** What is kept of the file is reserved under the parent, until the file is stale. */
  DataFile(
      FoundFile found,
      @Nullable SparkRules sparkRules,
      FetchedBlocks fetched,
      MemoryBudget parent) {
    memory = parent.child("the footers and page indexes of tables");
    address = found.address();
    version = found.version();
    this.sparkRules = sparkRules;
    blocks = address instanceof FileAddress.InStore remote ? fetched.of(remote, version) : null;
    // An ETag changes with the contents, however coarse the store's clock is.
    if (blocks == null || version.key() == null) {
      version.awaitNextTick();
    }
    try {
      contents = read(bytes -> readFooter(bytes, found));
    } catch (RuntimeException | Error failure) {
      memory.close();
      throw failure;
    }
  }

  FileAddress address() {
    return address;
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
    if (blocks != null) {
      blocks.dropUnlessScanned();
    }
  }

  /** Null for a local file. */
  FetchedBlocks.@Nullable OfFile blocks() {
    return blocks;
  }

  <T> T read(Reading<T> reading) {
    return read(reading, _ -> {});
  }

  // Opening costs microseconds and decoding far more, so no handle is kept between reads.
  <T> T read(Reading<T> reading, LongConsumer bytesRead) {
    T result;
    try (OpenFile file = open()) {
      result = reading.from(file);
      bytesRead.accept(file.bytesRead());
    } catch (IOException e) {
      if (blocks != null && e instanceof NoSuchFileException) {
        throw changed();
      }
      verifyUnchanged();
      throw FileErrors.unreadable(address, e);
    } catch (QueryException e) {
      verifyUnchanged();
      throw named(e);
    }
    verifyUnchanged();
    return result;
  }

  /** The failure with the file's name in it, if the file is its cause. */
  QueryException named(QueryException failure) {
    return NOT_OF_FILES.contains(failure.code())
        ? failure
        : new QueryException(
            failure.code(), "Cannot read " + address + ": " + failure.getMessage(), failure);
  }

  private OpenFile open() throws IOException {
    return address instanceof FileAddress.OnDisk(Path path)
        ? new LocalFile(path, version.size(), memory)
        : new RemoteFile(Objects.requireNonNull(blocks), memory);
  }

  private FileContents readFooter(ByteSource bytes, FoundFile found) throws IOException {
    if (found.logged() != null) {
      return found.logged().open(bytes);
    }
    if (sparkRules == null) {
      return Formats.open(address.fileName(), bytes, found.location().options());
    }
    if (address instanceof FileAddress.OnDisk(Path path)) {
      HadoopChecksums.verifyEnd(path, bytes, memory);
    }
    return sparkRules.isOrc()
        ? OrcFormat.open(bytes, sparkRules)
        : ParquetFormat.open(bytes, sparkRules);
  }

  private static long leafCount(Type type) {
    return type instanceof Type.Nested nested
        ? nested.children().stream().mapToLong(DataFile::leafCount).sum()
        : 1;
  }

  /** A store checks the version itself, with each request. */
  private void verifyUnchanged() {
    try {
      if (!(address instanceof FileAddress.OnDisk(Path path))
          || FileVersion.of(path).equals(version)) {
        return;
      }
    } catch (NoSuchFileException _) {
      // Removal is a change like any other.
    } catch (IOException e) {
      throw FileErrors.unreadable(address, e);
    }
    throw changed();
  }

  private QueryException changed() {
    return new QueryException(
        ErrorCode.FILE_CHANGED,
        address + " changed while the query was reading it. Run the query again.");
  }
}
