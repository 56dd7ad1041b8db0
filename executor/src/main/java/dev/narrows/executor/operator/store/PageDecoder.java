package dev.narrows.executor.operator.store;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.spill.Block;
import dev.narrows.executor.spill.BlockReader;
import dev.narrows.executor.spill.SpillFiles;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link PageEncoder} spilled. */
public final class PageDecoder {
  private final BlockReader blocks;
  private final PageDeserializer deserializer;
  private @Nullable Block link;

  public PageDecoder(SpillFiles files, int width, MemoryBudget memory) {
    blocks = new BlockReader(files, memory);
    deserializer = new PageDeserializer(width, memory);
  }

  /** The page is valid until the next call. */
  public Page read(Block block) {
    BlockReader.Contents contents = blocks.read(block);
    link = contents.link();
    return deserializer.read(contents.bytes());
  }

  /** The block that the last one links to. */
  public @Nullable Block link() {
    return link;
  }
}
