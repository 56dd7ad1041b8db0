package dev.narrows.executor.operator.store;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.spill.Block;
import dev.narrows.executor.spill.BlockWriter;
import dev.narrows.executor.spill.SpillFiles;
import dev.narrows.executor.vector.Selection;
import org.jspecify.annotations.Nullable;

/** Spills rows as one block, which {@link PageDecoder} reads. */
public final class PageEncoder {
  private final PageSerializer serializer;
  private final BlockWriter blocks;

  public PageEncoder(SpillFiles files, MemoryBudget memory) {
    serializer = new PageSerializer(memory);
    blocks = new BlockWriter(files, memory);
  }

  /** Writes a whole page, which can be read at once. */
  public Block write(Page page) {
    int length = serializer.write(page);
    Block block = blocks.write(serializer.bytes(), length, null);
    flush();
    return block;
  }

  /** Writes some rows of a page, which can be read after {@link #flush}. */
  public Block write(Page page, Selection rows, @Nullable Block link) {
    int length = serializer.write(page, rows);
    return blocks.write(serializer.bytes(), length, link);
  }

  /** What the rows last written take in the pages of a store. */
  public long loadedBytes() {
    return serializer.loadedBytes();
  }

  public void flush() {
    blocks.flush();
  }
}
