package dev.narrows.executor.scan;

import static dev.narrows.executor.scan.Scanner.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.executor.listing.FileStore;
import dev.narrows.executor.listing.FileVersion;
import dev.narrows.executor.plan.SparkFiles;
import dev.narrows.executor.plan.SparkRules;
import dev.narrows.executor.plan.SparkRules.Rebase;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is requested of a store, and what is kept of its answers. */
class StoredFilesTest {
  private static final SparkRules RULES =
      new SparkRules(false, false, true, Rebase.CORRECTED, Rebase.CORRECTED, "UTC", null);

  /** One row group of several slices, in which each column has 2.4 MB that do not compress. */
  private static final String LARGE =
      "SELECT (hash(i) >> 1)::BIGINT AS a, (hash(-i) >> 1)::BIGINT AS n, (hash(7 * i) >> 1)::BIGINT"
          + " AS z FROM range(300000) t(i)";

  /** One file, whose time never changes. */
  private static final class Store implements FileStore {
    final List<Integer> requests = new CopyOnWriteArrayList<>();
    volatile byte[] bytes = {};
    volatile boolean denies;
    volatile boolean isDown;

    /** No request is answered until this many have come. */
    volatile CountDownLatch together = new CountDownLatch(0);

    @Override
    public FileVersion version(String uri) throws IOException {
      if (denies) {
        throw new AccessDeniedException(uri);
      }
      return new FileVersion(
          FileVersion.Kind.FILE,
          Arrays.hashCode(bytes),
          bytes.length,
          Instant.EPOCH,
          Instant.EPOCH);
    }

    @Override
    public void read(String uri, FileVersion version, long position, List<byte[]> targets)
        throws IOException {
      together.countDown();
      if (isDown || !Uninterruptibles.awaitUninterruptibly(together, Duration.ofSeconds(20))) {
        throw new FileSystemException(uri, null, "the store is down");
      }
      if (!version.equals(version(uri))) {
        throw new NoSuchFileException(uri);
      }
      ByteBuffer rest = ByteBuffer.wrap(bytes).position((int) position);
      targets.forEach(rest::get);
      requests.add(rest.position() - (int) position);
    }
  }

  @TempDir Path folder;
  private final Store store = new Store();
  private final Store another = new Store();

  @Test
  void aChunkIsOneRequestAndOtherColumnsAreNotFetched() throws IOException {
    List<List<Value>> expected = put(LARGE);
    try (Scanner scanner = borrower(0, 1 << 30)) {
      FileCatalog catalog = scanner.directory;
      Table table = catalog.files(files("store"));
      assertThat(table.rowCount()).isEqualTo(300_000);
      assertThat(((FileTable) table).slices()).hasSizeGreaterThan(1);
      assertThat(store.requests).as("The footer").hasSize(1);

      assertThat(scanner.readAll(table)).isEqualTo(expected);
      assertThat(store.requests).hasSize(2);
      assertThat(store.requests.getLast()).isBetween(2_400_000, 3_500_000);
    }
  }

  @Test
  void theChunksOfARowGroupAreRequestedTogether() throws IOException {
    put(LARGE);
    SparkFiles both = files("s3a://b/", "store", "a", "z");
    try (Scanner scanner = borrower(0, 1 << 30)) {
      Table table = scanner.directory.files(both);
      store.together = new CountDownLatch(2);
      assertThat(scanner.readAll(table)).isEqualTo(fromDisk("a", "z"));
      assertThat(store.requests).as("The footer, and two chunks").hasSize(3);
    }
  }

  @Test
  void workersShareWhatIsFetchedAndDoWithLittleMemory() throws IOException {
    List<List<Value>> expected = put(LARGE);
    try (Scanner scanner = borrower(0, 32 << 20)) {
      Table table = scanner.directory.files(files("store"));
      assertThat(IntStream.range(0, 2).parallel().mapToObj(_ -> scanner.readAll(table)))
          .allMatch(expected::equals);
      assertThat(store.requests).allMatch(bytes -> bytes <= 512 << 10);
    }
  }

  @Test
  void theCacheServesOnlyTheSameVersionToTheSameReader() throws IOException {
    List<List<Value>> first = put("SELECT 1::BIGINT AS n");
    try (Scanner scanner = borrower(Scanner.LARGE_CACHE, 1 << 30)) {
      FileCatalog catalog = scanner.directory;
      assertThat(scanner.readAll(catalog.files(files("store")))).isEqualTo(first);
      assertThat(scanner.readAll(catalog.files(files("store")))).isEqualTo(first);
      assertThat(store.requests).as("A small file, and then the cache").hasSize(1);

      another.bytes = store.bytes;
      assertThat(scanner.readAll(catalog.files(files("another")))).isEqualTo(first);
      assertThat(another.requests).hasSize(1);

      List<List<Value>> second = put("SELECT 2::BIGINT AS n");
      assertThat(store.bytes).hasSameSizeAs(another.bytes);
      assertThat(scanner.readAll(catalog.files(files("store")))).isEqualTo(second);

      store.denies = true;
      assertFails(() -> catalog.files(files("store")), ErrorCode.UNREADABLE_FILE, "AccessDenied");
    }
  }

  @Test
  void aFailedRequestOrAChangeFailsOnlyItsOwnScan() throws IOException {
    List<List<Value>> expected = put(LARGE);
    try (Scanner scanner = borrower(0, 1 << 30)) {
      FileCatalog catalog = scanner.directory;
      Table table = catalog.files(files("store"));
      store.isDown = true;
      assertFails(() -> scanner.readAll(table), ErrorCode.UNREADABLE_FILE, "s3a://b/f");
      store.isDown = false;
      assertThat(scanner.readAll(table)).isEqualTo(expected);

      put("SELECT 1::BIGINT AS n");
      assertFails(() -> scanner.readAll(table), ErrorCode.FILE_CHANGED, "s3a://b/f");
    }
  }

  @Test
  void aServerThatNoExecutorStartedRefuses() {
    try (Scanner scanner = new Scanner(folder, 0)) {
      assertFails(
          () -> scanner.directory.files(files("store")), ErrorCode.PERMISSION_DENIED, "s3a://b/f");
    }
  }

  /** Gives the column n, as it is read from the disk. */
  private List<List<Value>> put(String query) throws IOException {
    Path file = folder.resolve("f.parquet");
    DuckDb.write(file, query, ", ROW_GROUP_SIZE 1000000, COMPRESSION uncompressed");
    store.bytes = Files.readAllBytes(file);
    return fromDisk("n");
  }

  private List<List<Value>> fromDisk(String... columns) {
    try (Scanner scanner = new Scanner(folder, 0)) {
      return scanner.readAll(scanner.directory.files(files(folder.toString(), "", columns)));
    }
  }

  private Scanner borrower(long cacheBytes, long memoryBytes) {
    DataSources sources =
        DataSources.NONE.borrowingFrom(handle -> handle.equals("store") ? store : another);
    return new Scanner(sources, cacheBytes, memoryBytes);
  }

  private SparkFiles files(String handle) {
    return files("s3a://b/", handle, "n");
  }

  private SparkFiles files(String place, String handle, String... columns) {
    int size = store.bytes.length;
    return new SparkFiles(
        Stream.of(columns).map(column -> new Field(column, Type.BIGINT)).toList(),
        List.of(),
        List.of(new SparkFiles.Folder(place, List.of())),
        List.of(new SparkFiles.Split(0, "f.parquet", size, 0, size)),
        RULES,
        handle);
  }
}
