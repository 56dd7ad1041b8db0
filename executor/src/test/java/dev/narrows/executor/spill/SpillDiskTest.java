package dev.narrows.executor.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.memory.MemoryArbiter;
import dev.narrows.executor.memory.MemoryBudget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpillDiskTest {
  @TempDir Path directory;
  private final MemoryBudget memory = MemoryBudget.root(64 << 20);

  /** Another server, which spills and then waits to be killed. */
  static final class OtherServer {
    private OtherServer() {}

    public static void main(String[] arguments) throws IOException {
      new SpillDisk(SpillSettings.defaults().withDirectory(Path.of(arguments[0]))).newFile();
      System.out.println("spilled");
      System.in.readAllBytes();
    }
  }

  @Test
  void blocksAreCompressedPrivateAndGoWithTheirQuery() throws IOException {
    try (SpillDisk disk = new SpillDisk(settings())) {
      Workspace query = newQuery(disk);
      SpillFiles files = query.newFiles();
      byte[] text = "spill ".repeat(100_000).getBytes(StandardCharsets.UTF_8);
      Block block = write(files, text);

      BlockReader.Contents read = new BlockReader(files, memory).read(block);
      assertThat(Arrays.copyOf(read.bytes(), read.length())).isEqualTo(text);
      Path file = spillFiles().getFirst();
      assertThat(Files.size(file)).isEqualTo(disk.heldBytes()).isLessThan(text.length / 10);
      assertThat(permissions(file)).isEqualTo("rw-------");
      assertThat(permissions(file.getParent())).isEqualTo("rwx------");

      query.close();
      assertThat(spillFiles()).isEmpty();
      assertThat(disk.heldBytes()).isZero();
    }
    assertThat(directory).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyAFileThatIsNotEncryptedShowsItsValues(boolean encrypted) throws IOException {
    try (SpillDisk disk = new SpillDisk(settings().withEncrypted(encrypted));
        Workspace query = newQuery(disk)) {
      // LZ4 stores noise as it is. The lengths put blocks at any offset in a block of the cipher.
      List<byte[]> values = IntStream.range(0, 40).mapToObj(n -> noise(16 + 7 * n * n)).toList();
      SpillFiles files = query.newFiles();
      BlockWriter writer = new BlockWriter(files, memory);
      List<Block> blocks =
          values.stream().map(value -> writer.write(value, value.length, null)).toList();
      writer.flush();

      byte[] stored = Files.readAllBytes(spillFiles().getFirst());
      BlockReader reader = new BlockReader(files, memory);
      for (int index = values.size() - 1; index >= 0; index--) {
        BlockReader.Contents read = reader.read(blocks.get(index));
        assertThat(Arrays.copyOf(read.bytes(), read.length())).isEqualTo(values.get(index));
        assertThat(Bytes.indexOf(stored, Arrays.copyOf(values.get(index), 8)) < 0)
            .isEqualTo(encrypted);
      }
    }
  }

  @Test
  void equalBlocksNeverLookAlikeWhenEncrypted() throws IOException {
    try (SpillDisk disk = new SpillDisk(settings().withEncrypted(true));
        Workspace query = newQuery(disk)) {
      for (SpillFiles files : List.of(query.newFiles(), query.newFiles())) {
        write(files, noise(100));
        write(files, noise(100));
      }
      List<Long> words = new ArrayList<>();
      for (Path file : spillFiles()) {
        ByteBuffer stored = ByteBuffer.wrap(Files.readAllBytes(file));
        IntStream.rangeClosed(0, stored.limit() - Long.BYTES)
            .forEach(place -> words.add(stored.getLong(place)));
      }
      assertThat(words).hasSizeGreaterThan(400).doesNotHaveDuplicates();
    }
  }

  @Test
  void theRunawayQueryFailsAndLeavesRoomForTheOthers() {
    try (SpillDisk disk = new SpillDisk(settings().withQuotaBytes(1 << 20));
        Workspace runaway = newQuery(disk);
        Workspace modest = newQuery(disk)) {
      SpillFiles files = runaway.newFiles();
      assertThatThrownBy(
              () ->
                  Stream.generate(() -> noise(10_000))
                      .limit(200)
                      .forEach(bytes -> write(files, bytes)))
          .hasFieldOrPropertyWithValue("code", ErrorCode.OUT_OF_DISK)
          .hasMessageContaining("--spill-limit");
      write(modest.newFiles(), noise(100_000));
      assertThat(disk.heldBytes()).isBetween(1_000_000L, 1L << 20);
    }
  }

  @Test
  void anyChangedByteOrAShorterFileIsNoticed() throws IOException {
    try (SpillDisk disk = new SpillDisk(settings());
        Workspace query = newQuery(disk)) {
      SpillFiles files = query.newFiles();
      Block block = write(files, noise(50));
      Path file = spillFiles().getFirst();
      byte[] stored = Files.readAllBytes(file);
      for (int place = 0; place < stored.length; place++) {
        byte[] changed = stored.clone();
        changed[place] ^= 0x40;
        for (byte[] damaged : List.of(changed, Arrays.copyOf(stored, place))) {
          Files.write(file, damaged);
          assertThatThrownBy(() -> new BlockReader(files, memory).read(block))
              .hasMessageContaining(file.toString());
        }
      }
    }
  }

  @Test
  void aDirectoryThatCannotBeWrittenIsNamed() throws IOException {
    Path file = Files.createFile(directory.resolve("a file"));
    try (SpillDisk disk = new SpillDisk(settings().withDirectory(file));
        Workspace query = newQuery(disk)) {
      assertThatThrownBy(() -> write(query.newFiles(), noise(1)))
          .hasFieldOrPropertyWithValue("code", ErrorCode.SPILL_FAILED)
          .hasMessageContainingAll(file.toString(), "--spill-dir");
    }
  }

  @Test
  void aStartDeletesTheFilesOfAKilledServerAndOfNoLiveOne() throws Exception {
    String java = ProcessHandle.current().info().command().orElseThrow();
    Process other =
        new ProcessBuilder(
                java,
                "-cp",
                System.getProperty("java.class.path"),
                OtherServer.class.getName(),
                directory.toString())
            .redirectErrorStream(true)
            .start();
    try (SpillDisk neighbour = new SpillDisk(settings())) {
      Path neighbours = neighbour.newFile();
      assertThat(other.inputReader().readLine()).isEqualTo("spilled");
      new SpillDisk(settings()).close();
      assertThat(spillFiles()).hasSize(2);

      other.destroyForcibly().waitFor();
      new SpillDisk(settings()).close();
      assertThat(spillFiles()).containsExactly(neighbours);
    } finally {
      other.destroyForcibly();
    }
    assertThat(directory).isEmptyDirectory();
  }

  private SpillSettings settings() {
    return SpillSettings.defaults().withDirectory(directory);
  }

  private Workspace newQuery(SpillDisk disk) {
    return new Workspace(new MemoryArbiter(memory, 1, false).enqueue(() -> false), disk);
  }

  private Block write(SpillFiles files, byte[] bytes) {
    BlockWriter writer = new BlockWriter(files, memory);
    Block block = writer.write(bytes, bytes.length, null);
    writer.flush();
    return block;
  }

  private List<Path> spillFiles() throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths.filter(path -> path.toString().endsWith(".spill")).toList();
    }
  }

  private static String permissions(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }

  private static byte[] noise(int length) {
    byte[] bytes = new byte[length];
    new SplittableRandom(length).nextBytes(bytes);
    return bytes;
  }
}
