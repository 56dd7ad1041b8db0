package dev.narrows.spark.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.scan.BothWays.Fate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that the server reads through the executor. */
class FileSystemsTest {
  @TempDir Path folder;

  private final BothWays both =
      new BothWays()
          .set("fs.guarded.impl", GuardedFileSystem.class.getName())
          .set("fs.guarded.impl.disable.cache", "true");

  @BeforeEach
  void issueKey() {
    GuardedFileSystem.VALID_KEYS.add("right");
  }

  @Test
  void readsWithTheScansOptionsAndOnlyWhileTheyAllowIt() {
    both.write(
        "SELECT id, concat('a b%:é+', id % 2) part FROM range(0, 100, 1, 1)", folder, "part");
    Dataset<Row> rows = read(folder, "right").where("id > 10");
    both.assertOffloaded(rows);

    // By now the server has the columns in its cache.
    assertThat(both.run(read(folder, "wrong"))).isEqualTo(Fate.FAILED);
    GuardedFileSystem.VALID_KEYS.clear();
    assertThat(both.run(rows)).isEqualTo(Fate.FAILED);
  }

  @Test
  void seesAFileThatWasReplacedByOneOfTheSameSize() throws IOException {
    both.set("spark.sql.parquet.compression.codec", "none");
    Path file = written("SELECT 1L id", folder.resolve("old"));
    Path replacement = written("SELECT 2L id", folder.resolve("new"));
    assertThat(Files.size(file)).isEqualTo(Files.size(replacement));
    Dataset<Row> rows = read(file, "right");
    both.assertOffloaded(rows);

    Files.delete(file.resolveSibling("." + file.getFileName() + ".crc"));
    Files.move(replacement, file, StandardCopyOption.REPLACE_EXISTING);
    both.assertOffloaded(rows);
    assertThat(rows.first().getLong(0)).isEqualTo(2);
  }

  private Dataset<Row> read(Path path, String key) {
    return both.spark
        .read()
        .schema("id bigint, part string")
        .option(GuardedFileSystem.KEY, key)
        .parquet("guarded://" + path);
  }

  private Path written(String query, Path place) throws IOException {
    both.write(query, place);
    try (Stream<Path> files = Files.list(place)) {
      return files.filter(file -> file.toString().endsWith(".parquet")).findFirst().orElseThrow();
    }
  }
}
