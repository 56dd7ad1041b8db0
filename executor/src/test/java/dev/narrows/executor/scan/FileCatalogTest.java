package dev.narrows.executor.scan;

import static dev.narrows.executor.scan.Scanner.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.Location;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.type.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileCatalogTest {
  @TempDir Path folder;
  @TempDir Path elsewhere;
  private Scanner scanner;

  @BeforeEach
  void open() {
    scanner = new Scanner(folder, Scanner.LARGE_CACHE);
  }

  @AfterEach
  void close() {
    scanner.close();
  }

  @Test
  void findsTablesAsTheyComeAndGo() throws IOException {
    assertThat(scanner.directory.tableNames()).isEmpty();
    write("Orders.parquet", 1);
    write("spark.parquet/part-0.snappy.parquet", 2);
    write(".hidden.parquet", 3);
    Files.writeString(folder.resolve("notes.txt"), "not a table");
    assertThat(scanner.directory.tableNames()).containsExactly("Orders", "spark");
    assertThat(numbers("ORDERS")).containsExactly(1L);
    assertThat(scanner.directory.table("orders")).isSameAs(scanner.directory.table("Orders"));

    Files.delete(folder.resolve("Orders.parquet"));
    assertFails(() -> numbers("orders"), ErrorCode.TABLE_NOT_FOUND, "orders");
    assertThat(scanner.cache.usedBytes()).isZero();
    assertThat(scanner.directory.usedBytes()).isZero();
  }

  @Test
  void forgetsARemovedTableThatNoQueryNamesAgain() throws IOException {
    write("kept.parquet", 1);
    write("removed.parquet", 2);
    List<String> forgotten = new ArrayList<>();
    FileCatalog catalog =
        new FileCatalog(
            DataSources.of(folder),
            scanner.cache,
            MemoryBudget.root(Long.MAX_VALUE),
            table -> forgotten.add(table.name()),
            Duration.ZERO);
    catalog.table("removed");
    catalog.table("kept");
    assertThat(forgotten).isEmpty();

    Files.delete(folder.resolve("removed.parquet"));
    catalog.table("kept");
    assertThat(forgotten).containsExactly("removed");
  }

  @Test
  void overlappingTablesShareColumnsAndYieldToQueries() throws IOException {
    write("t/a.parquet", 1);
    assertThat(numbers("t")).containsExactly(1L);
    long cached = scanner.cache.usedBytes();
    Table glob = scanner.directory.files(List.of(Location.parse("t/*", true)));
    assertThat(scanner.readAll(glob)).hasSize(1);
    assertThat(scanner.cache.usedBytes()).isEqualTo(cached);
    assertThat(scanner.directory.usedBytes()).isPositive();

    try (MemoryBudget greedy = scanner.memory.child("a large join")) {
      greedy.reserve(greedy.limit());
      assertThat(scanner.directory.usedBytes()).isZero();
    }
    assertThat(scanner.readAll(glob)).hasSize(1);
    assertThat(numbers("t")).containsExactly(1L);
  }

  @Test
  void prefersTheExactNameAndRefusesAmbiguity() throws IOException {
    write("ab.parquet", 1);
    write("AB.parquet", 2);
    assertThat(numbers("AB")).containsExactly(2L);
    assertFails(() -> numbers("Ab"), ErrorCode.AMBIGUOUS_NAME, "ab.parquet", "AB.parquet");
  }

  @Test
  void readsAFolderInNameOrder() throws IOException {
    write("t/b.parquet", 2);
    write("t/a.parquet", 1);
    write("t/c/000000_0", 3);
    write("t/_temporary/x.parquet", 8);
    write("t/.y.parquet", 9);
    Files.writeString(folder.resolve("t/_SUCCESS"), "");
    Files.writeString(folder.resolve("t/README"), "three files");
    assertThat(numbers("t")).containsExactly(1L, 2L, 3L);

    Files.delete(folder.resolve("t/a.parquet"));
    write("t/d.parquet", 4);
    assertThat(numbers("t")).containsExactly(2L, 3L, 4L);
  }

  @Test
  void matchesColumnsByName() throws IOException {
    Files.createDirectory(folder.resolve("t"));
    DuckDb.write(folder.resolve("t/a.parquet"), "SELECT 1 AS x, 2 AS y");
    DuckDb.write(folder.resolve("t/b.parquet"), "SELECT 4 AS y, 3 AS x");
    assertThat(numbers("t")).containsExactly(1L, 2L, 3L, 4L);

    DuckDb.write(folder.resolve("t/c.parquet"), "SELECT 1 AS x, 'two' AS y");
    assertFails(
        () -> numbers("t"), ErrorCode.SCHEMA_MISMATCH, "a.parquet", "c.parquet", "y", "string");
    DuckDb.write(folder.resolve("t/c.parquet"), "SELECT 1 AS x, 2 AS y, 3 AS extra");
    assertThat(scanner.readAll("t").stream().map(List::getLast))
        .containsExactly(Value.NULL, Value.NULL, new Value.OfLong(3));
  }

  @ParameterizedTest
  @CsvSource({
    "t/part/_delta_log/0.json, Delta",
    "t/.hoodie/hoodie.properties, Hudi",
    "t/metadata/v1.metadata.json, Iceberg"
  })
  void refusesTablesThatAreMoreThanTheirFiles(String sign, String name) throws IOException {
    write("t/a.parquet", 1);
    write(sign, 2);
    assertFails(() -> numbers("t"), ErrorCode.UNSUPPORTED, name);
  }

  @Test
  void seesAReplacedFile() throws IOException {
    write("t.parquet", 1);
    assertThat(numbers("t")).containsExactly(1L);
    long oneVersion = scanner.cache.usedBytes();
    Path next = Files.write(elsewhere.resolve("next"), contents(2));
    Files.move(next, folder.resolve("t.parquet"), StandardCopyOption.ATOMIC_MOVE);
    assertThat(numbers("t")).containsExactly(2L);
    assertThat(scanner.cache.usedBytes()).isEqualTo(oneVersion);
  }

  @Test
  void seesQuickRewritesThatKeepSizeAndModificationTime() throws IOException {
    List<byte[]> versions = List.of(contents(0), contents(1));
    assertThat(versions.get(0)).hasSameSizeAs(versions.get(1));
    Path file = Files.write(folder.resolve("t.parquet"), versions.get(0));
    FileTime modified = Files.getLastModifiedTime(file);
    for (int round = 0; round < 20; round++) {
      Files.write(file, versions.get(round % 2), StandardOpenOption.WRITE);
      Files.setLastModifiedTime(file, modified);
      assertThat(numbers("t")).containsExactly(round % 2L);
    }
  }

  @Test
  void failsAQueryWhoseFileChanges() throws IOException {
    write("t.parquet", 1);
    Table table = scanner.directory.table("t");
    write("t.parquet", 2);
    assertFails(() -> scanner.readAll(table), ErrorCode.FILE_CHANGED, "t.parquet");
    assertThat(scanner.cache.usedBytes()).isZero();
    Files.delete(folder.resolve("t.parquet"));
    assertFails(() -> scanner.readAll(table), ErrorCode.FILE_CHANGED, "t.parquet");
  }

  private byte[] contents(int number) throws IOException {
    Path file = elsewhere.resolve("contents.parquet");
    DuckDb.write(file, "SELECT " + number + " AS n", ", COMPRESSION uncompressed");
    return Files.readAllBytes(file);
  }

  private void write(String name, int number) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.write(file, contents(number));
  }

  private List<Long> numbers(String table) {
    return scanner.readAll(table).stream()
        .flatMap(List::stream)
        .map(value -> ((Value.OfLong) value).value())
        .toList();
  }
}
