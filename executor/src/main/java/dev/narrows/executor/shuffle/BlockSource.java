package dev.narrows.executor.shuffle;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.store.Page;
import dev.narrows.executor.operator.store.PageBuilder;
import dev.narrows.executor.operator.store.PageReader;
import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.VectorBatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of some blocks, in their order. A morsel is a run of blocks. */
final class BlockSource implements Source {
  private static final long MORSEL_BYTES = 1 << 20;

  /** Smaller frames are joined, since a pipeline pays for each batch. */
  private static final int FEW_ROWS = Batch.MAX_ROWS / 4;

  private final List<Type> types;
  private final List<List<ShuffleBlock>> morsels = new ArrayList<>();

  BlockSource(List<Type> types, List<ShuffleBlock> blocks) {
    this.types = types;
    long bytes = MORSEL_BYTES;
    for (ShuffleBlock block : blocks) {
      if (bytes >= MORSEL_BYTES) {
        morsels.add(new ArrayList<>());
        bytes = 0;
      }
      morsels.getLast().add(block);
      bytes += block.length();
    }
  }

  @Override
  public int morselCount() {
    return morsels.size();
  }

  @Override
  public Reader newReader(Worker worker) {
    Frames frames = new Frames(worker.memory());
    PageReader batches = new PageReader(frames, types.size(), worker);
    return new Reader() {
      @Override
      public void open(int morsel) {
        batches.open(morsel);
      }

      @Override
      public @Nullable Batch next() {
        return batches.next();
      }

      @Override
      public void close() {
        frames.closeFile();
      }
    };
  }

  private final class Frames implements PageReader.Pages {
    private final FrameReader reader;
    private final PageBuilder joined;
    private Deque<ShuffleBlock> blocks = new ArrayDeque<>();
    private @Nullable FileChannel file;
    private long position;

    Frames(MemoryBudget memory) {
      reader = new FrameReader(types.size(), memory);
      joined = new PageBuilder(types, memory);
    }

    @Override
    public Page first(int morsel) {
      closeFile();
      blocks = new ArrayDeque<>(morsels.get(morsel));
      return Objects.requireNonNull(next());
    }

    @Override
    public @Nullable Page next() {
      joined.clear();
      while (!blocks.isEmpty()
          && joined.hasRoomFor(Batch.MAX_ROWS)
          && joined.size() < Batch.MAX_ROWS) {
        Page page = nextFrame(blocks.getFirst());
        if (joined.size() == 0 && (page.size() > FEW_ROWS || blocks.isEmpty())) {
          return page;
        }
        joined.append(new VectorBatch(page.size(), page.columns()));
      }
      return joined.size() == 0 ? null : joined.build();
    }

    private Page nextFrame(ShuffleBlock block) {
      if (file == null) {
        file = FrameReader.open(block);
        position = 0;
      }
      FrameReader.Frame frame = reader.read(file, block, position);
      position += frame.bytes();
      if (position == block.length()) {
        closeFile();
        blocks.removeFirst();
      }
      return frame.page();
    }

    void closeFile() {
      try (FileChannel _ = file) {
        file = null;
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }
}
