package dev.narrows.server.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.narrows.server.fuzz.ByteMutations;
import dev.narrows.server.fuzz.FuzzedEngine;
import dev.narrows.server.session.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * A file with changed bytes, in its pages, indexes or footer, gives rows or an error that names it.
 */
class ParquetFuzzTest {
  private static final int FILES = Integer.getInteger("fuzz.files", 12);
  private static final int MUTANTS_OF_EACH = Integer.getInteger("fuzz.mutants", 25);

  @TempDir Path tables;

  @TestFactory
  Stream<DynamicTest> files() {
    FuzzedEngine engine = new FuzzedEngine(tables);
    return IntStream.range(0, FILES)
        .mapToObj(seed -> dynamicTest("file " + seed, () -> fuzz(engine, seed)))
        .onClose(engine::close);
  }

  private void fuzz(FuzzedEngine engine, int fileSeed) throws IOException {
    Random random = new Random(~fileSeed * 0x9E3779B97F4A7C15L);
    Path path = tables.resolve("mutant.parquet");
    Files.deleteIfExists(path);
    new RandomFile(random, false).write(path);
    byte[] original = Files.readAllBytes(path);
    for (int mutant = 0; mutant < MUTANTS_OF_EACH; mutant++) {
      Files.write(path, ByteMutations.mutate(original, random));
      // A filter leaves few rows, which are decoded in other ways, and reads the indexes.
      String filter = List.of("", " WHERE id = 40", " WHERE id % 7 = 0").get(mutant % 3);
      String name = "file %s, mutant %s".formatted(fileSeed, mutant);
      engine
          .run(name, new Statement.Sql("SELECT * FROM mutant" + filter))
          .ifPresent(failure -> assertThat(failure).as(name).hasMessageContaining("mutant"));
    }
  }
}
