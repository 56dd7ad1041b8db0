package dev.narrows.executor.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.type.FieldPath;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.Batch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColumnCacheTest {
  private static final int ROWS = 10 * 2048;

  @TempDir static Path folder;

  @BeforeAll
  static void writeTables() {
    String random = "SELECT (hash(i) >> 1)::BIGINT AS n FROM range(%d) t(i)".formatted(ROWS);
    DuckDb.write(folder.resolve("first.parquet"), random, ", ROW_GROUP_SIZE 2048");
    DuckDb.write(folder.resolve("second.parquet"), random, ", ROW_GROUP_SIZE 2048");
    DuckDb.write(
        folder.resolve("narrow.parquet"), "SELECT 5000000000 + i AS n FROM range(60000) t(i)");
  }

  @Test
  void keepsIntegersInTheirNarrowestForm() {
    try (Scanner scanner = new Scanner(folder, Scanner.LARGE_CACHE)) {
      scanner.readAll("narrow");
      assertThat(scanner.cache.usedBytes()).isBetween(2 * 60_000L, 2 * 61_000L);
    }
  }

  @Test
  void sharesOutASliceOnlyOnceItIsCached() {
    try (Scanner scanner = new Scanner(folder, Scanner.LARGE_CACHE)) {
      Table table = scanner.directory.table("narrow");
      Supplier<TableScan> scans =
          () -> Scanner.scan(table, Expression.Literal.TRUE, Scanner.columns(table));
      assertThat(scans.get().morselCount()).isEqualTo(1);
      List<List<Value>> fromFile = scanner.readAll(table);

      assertThat(scans.get().morselCount()).isEqualTo(3);
      Scanner.assertSameRows(scanner.readAll(table), fromFile);

      // Once it has been evicted, each part decodes only its own rows, which are not kept.
      TableScan begun = scans.get();
      scanner.cache.reclaim(Long.MAX_VALUE);
      Scanner.assertSameRows(scanner.rows(begun, 1, Batch.MAX_ROWS), fromFile);
      assertThat(scanner.cache.usedBytes()).isZero();
    }
  }

  @Test
  void keepsThePartOfALargeScanThatFits() {
    try (Scanner scanner = new Scanner(folder, ROWS * 4)) {
      scanner.readAll("first");
      List<Integer> kept = cachedSlices(scanner, "first");
      assertThat(kept).containsExactly(0, 1, 2, 3);
      scanner.readAll("first");
      scanner.readAll("first");
      assertThat(cachedSlices(scanner, "first")).isEqualTo(kept);
    }
  }

  @Test
  void givesWayToAScanOnlyWhenThatIsRepeated() {
    try (Scanner scanner = new Scanner(folder, ROWS * 9)) {
      scanner.readAll("first");
      scanner.readAll("second");
      assertThat(cachedSlices(scanner, "first")).hasSize(10);
      scanner.readAll("second");
      scanner.readAll("second");
      assertThat(cachedSlices(scanner, "second")).hasSize(10);
    }
  }

  @Test
  void yieldsAllButWhatIsInUse() {
    try (Scanner scanner = new Scanner(folder, Scanner.LARGE_CACHE)) {
      scanner.readAll("first");
      long oneSlice = scanner.cache.usedBytes() / 10;
      Table table = scanner.directory.table("first");
      scanner.forEachBatch(
          Scanner.scan(table, Expression.Literal.TRUE, Scanner.columns(table)),
          Batch.MAX_ROWS,
          batch -> {
            batch.column(0);
            try (MemoryBudget greedy = scanner.memory.child("a large join")) {
              Scanner.assertFails(
                  () -> greedy.reserve(greedy.limit()), ErrorCode.OUT_OF_MEMORY, "join");
            }
            assertThat(scanner.cache.usedBytes()).isEqualTo(oneSlice);
          });
    }
  }

  @Test
  void countingRowsDecodesNothing() {
    try (Scanner scanner = new Scanner(folder, Scanner.LARGE_CACHE)) {
      TableScan scan =
          Scanner.scan(scanner.directory.table("first"), Expression.Literal.TRUE, List.of());
      assertThat(scanner.rows(scan, 0, Batch.MAX_ROWS)).hasSize(ROWS);
      assertThat(scanner.cache.usedBytes()).isZero();
    }
  }

  /** Looking counts as a use. */
  private static List<Integer> cachedSlices(Scanner scanner, String name) {
    List<Integer> cached = new ArrayList<>();
    for (TableSlice slice : ((FileTable) scanner.directory.table(name)).slices()) {
      ColumnCache.Entry entry =
          scanner.cache.pin(
              slice.file(), slice.index(), new ColumnRequest(FieldPath.of(0), Type.BIGINT));
      if (scanner.cache.get(entry) != null) {
        cached.add(slice.index());
      }
      scanner.cache.unpin(entry);
    }
    return cached;
  }
}
