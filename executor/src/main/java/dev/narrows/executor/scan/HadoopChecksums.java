package dev.narrows.executor.scan;

import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.memory.MemoryBudget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.zip.CRC32;

/**
 * The hidden {@code .crc} file that Hadoop writes beside a local file: a header, and then a CRC-32
 * of each block. Spark refuses a file that another program has since replaced, and the blocks at
 * its end, where the footer is, are enough to tell that.
 */
final class HadoopChecksums {
  private static final int MAGIC = 0x63726300;
  private static final int HEADER_BYTES = 2 * Integer.BYTES;
  private static final int LARGEST_BLOCK = 1 << 20;
  private static final int CHECKED_BLOCKS = 16;

  private HadoopChecksums() {}

  static void verifyEnd(Path path, ByteSource file, MemoryBudget memory) throws IOException {
    Path beside = path.resolveSibling("." + path.getFileName() + ".crc");
    if (!Files.isRegularFile(beside, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try (LocalFile sums = new LocalFile(beside, Files.size(beside), memory)) {
      if (sums.size() < HEADER_BYTES || !match(sums, file)) {
        throw new IOException("it does not match the checksums in " + beside.getFileName());
      }
    }
  }

  private static boolean match(ByteSource sums, ByteSource file) throws IOException {
    ByteBuffer header = ByteBuffer.wrap(sums.read(0, HEADER_BYTES));
    int blockBytes = header.getInt(Integer.BYTES);
    if (header.getInt(0) != MAGIC || blockBytes <= 0 || blockBytes > LARGEST_BLOCK) {
      return false;
    }
    long blocks = Math.ceilDiv(file.size(), blockBytes);
    if (sums.size() != HEADER_BYTES + blocks * Integer.BYTES) {
      return false;
    }
    int count = (int) Math.min(blocks, CHECKED_BLOCKS);
    long start = (blocks - count) * blockBytes;
    byte[] end = file.read(start, (int) (file.size() - start));
    int sumBytes = count * Integer.BYTES;
    ByteBuffer expected = ByteBuffer.wrap(sums.read(sums.size() - sumBytes, sumBytes));
    for (int offset = 0; offset < end.length; offset += blockBytes) {
      CRC32 sum = new CRC32();
      sum.update(end, offset, Math.min(blockBytes, end.length - offset));
      if ((int) sum.getValue() != expected.getInt()) {
        return false;
      }
    }
    return true;
  }
}
