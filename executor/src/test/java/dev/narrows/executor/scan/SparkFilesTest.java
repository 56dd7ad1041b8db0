package dev.narrows.executor.scan;

import static dev.narrows.executor.scan.Scanner.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.plan.SparkFiles;
import dev.narrows.executor.plan.SparkRules;
import dev.narrows.executor.plan.SparkRules.Rebase;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the engine keeps and permits. The connector's tests compare the values with Spark's. */
class SparkFilesTest {
  private static final SparkRules DEFAULTS =
      new SparkRules(false, false, true, Rebase.CORRECTED, Rebase.CORRECTED, "UTC", null);
  private static final List<Field> NUMBER = List.of(new Field("n", Type.BIGINT));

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
  void readsJustTheListedFilesInTheirOrder() throws IOException {
    Files.createDirectories(folder.resolve("n=9/_delta_log"));
    Path hidden = write(folder.resolve("n=9/_a[1]%20*.txt"), "SELECT 1 AS n");
    Path plain = write(folder.resolve("b.parquet"), "SELECT 2 AS N");
    write(folder.resolve("c.parquet"), "SELECT 3 AS n");
    assertThat(numbers(table(NUMBER, DEFAULTS, plain, hidden))).containsExactly(2L, 1L);
    assertThat(numbers(table(NUMBER, DEFAULTS))).isEmpty();
  }

  @Test
  void otherColumnsAndOtherSetsOfFilesShareTheCache() throws IOException {
    Path first = write(folder.resolve("a.parquet"), "SELECT 1 AS n, 'x' AS s");
    Path second = write(folder.resolve("b.parquet"), "SELECT 2 AS n, 'y' AS s");
    Table both =
        table(List.of(new Field("s", Type.STRING), NUMBER.getFirst()), DEFAULTS, first, second);
    assertThat(scanner.readAll(both)).hasSize(2);
    long cached = scanner.cache.usedBytes();
    assertThat(cached).isPositive();

    Table part = table(NUMBER, DEFAULTS, second);
    assertThat(numbers(part)).containsExactly(2L);
    assertThat(scanner.cache.usedBytes()).isEqualTo(cached);
    assertThat(table(NUMBER, DEFAULTS, second)).isSameAs(part);
  }

  @Test
  void otherRulesDoNotShareTheCache() throws IOException {
    Path file = write(folder.resolve("a.parquet"), "SELECT DATE '1000-01-06' AS d");
    List<Field> date = List.of(new Field("d", Type.DATE));
    long stored = LocalDate.of(1000, 1, 6).toEpochDay();
    assertThat(numbers(table(date, DEFAULTS, file))).containsExactly(stored);
    // In that January, the Julian calendar was five days behind.
    assertThat(numbers(table(date, rebasing(Rebase.LEGACY), file))).containsExactly(stored - 5);
    assertFails(
        () -> numbers(table(date, rebasing(Rebase.EXCEPTION), List.of(file), List.of(size(file)))),
        ErrorCode.UNREADABLE_FILE,
        "EXCEPTION");
  }

  @Test
  void refusesWhatIsNotAllowedWhetherOrNotItExists() throws IOException {
    Path outside = write(elsewhere.resolve("a.parquet"), "SELECT 1 AS n");
    Path link = Files.createSymbolicLink(folder.resolve("link.parquet"), outside);
    Path climbing = folder.resolve("..").resolve(elsewhere.getFileName()).resolve("a.parquet");
    for (Path path : List.of(outside, link, climbing, elsewhere.resolve("missing"))) {
      assertFails(
          () -> table(NUMBER, DEFAULTS, List.of(path), List.of(size(outside))),
          ErrorCode.PERMISSION_DENIED,
          path.normalize().toString());
    }
  }

  @Test
  void refusesAFileThatIsNotAsSparkListedIt() throws IOException {
    Path file = write(folder.resolve("a.parquet"), "SELECT 1 AS n");
    List<Long> larger = List.of(size(file) + 1);
    assertFails(
        () -> table(NUMBER, DEFAULTS, List.of(file), larger), ErrorCode.FILE_CHANGED, "size");
    Files.delete(file);
    assertFails(
        () -> table(NUMBER, DEFAULTS, List.of(file), larger), ErrorCode.FILE_CHANGED, "gone");
  }

  private static SparkRules rebasing(Rebase rebase) {
    return new SparkRules(false, false, true, rebase, rebase, "UTC", null);
  }

  private Path write(Path file, String query) throws IOException {
    Path plain = folder.resolve("new.parquet");
    DuckDb.write(plain, query);
    return Files.move(plain, file);
  }

  private static long size(Path file) {
    return file.toFile().length();
  }

  private Table table(List<Field> fields, SparkRules rules, Path... files) {
    return table(
        fields, rules, List.of(files), Stream.of(files).map(SparkFilesTest::size).toList());
  }

  private Table table(List<Field> fields, SparkRules rules, List<Path> files, List<Long> sizes) {
    List<SparkFiles.Folder> folders = new ArrayList<>();
    List<SparkFiles.Split> splits = new ArrayList<>();
    for (Path file : files) {
      long size = sizes.get(splits.size());
      splits.add(
          new SparkFiles.Split(folders.size(), String.valueOf(file.getFileName()), size, 0, size));
      folders.add(new SparkFiles.Folder(String.valueOf(file.getParent()), List.of()));
    }
    return scanner.directory.files(new SparkFiles(fields, List.of(), folders, splits, rules, ""));
  }

  private List<Long> numbers(Table table) {
    return scanner.readAll(table).stream()
        .map(row -> ((Value.OfLong) row.getFirst()).value())
        .toList();
  }
}
