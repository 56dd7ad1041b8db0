package dev.narrows.executor.shuffle;

import com.google.common.base.Suppliers;
import dev.narrows.executor.input.InputSample;
import dev.narrows.executor.input.PagedTable;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.store.NumberedPages;
import dev.narrows.executor.operator.store.Page;
import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.vector.Bounds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The rows of a task's blocks. They stay in their files, and only a sample takes memory. */
public final class ShuffleTable implements PagedTable, AutoCloseable {
  private static final int SAMPLED_BLOCKS = 4;

  private final String name;
  private final List<Field> fields;
  private final List<ShuffleBlock> blocks;
  private final MemoryBudget memory;
  private final Supplier<InputSample> sample = Suppliers.memoize(this::takeSample);

  /** The budget is the table's own from now on. */
  public ShuffleTable(
      String name, List<Field> fields, List<ShuffleBlock> blocks, MemoryBudget memory) {
    this.name = name;
    this.fields = fields;
    this.blocks = blocks;
    this.memory = memory;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public Source pages() {
    return new BlockSource(
        fields.stream().map(field -> PagedTable.storedAs(field.type())).toList(), blocks);
  }

  /** Its number of rows is an estimate, from the bytes of a row in a few frames. */
  @Override
  public InputSample sample() {
    return sample.get();
  }

  @Override
  public void close() {
    memory.close();
  }

  private InputSample takeSample() {
    int count = Math.min(blocks.size(), SAMPLED_BLOCKS);
    List<ShuffleBlock> sampled =
        IntStream.range(0, count)
            .mapToObj(index -> blocks.get(index * blocks.size() / count))
            .toList();
    FrameReader reader = new FrameReader(fields.size(), memory);
    List<FrameHeader> headers =
        sampled.stream()
            .map(block -> opened(block, file -> reader.header(file, block, 0)))
            .toList();
    double scale =
        (double) blocks.stream().mapToLong(ShuffleBlock::length).sum()
            / Math.max(
                1,
                headers.stream()
                    .mapToLong(header -> FrameHeader.BYTES + header.storedBytes())
                    .sum());
    return new InputSample(
        fields,
        new FirstFrames(sampled, headers, fields.size()),
        Math.round(scale * headers.stream().mapToLong(FrameHeader::rows).sum()),
        Collections.nCopies(fields.size(), Bounds.ALL),
        Math.round(scale * headers.stream().mapToLong(FrameHeader::plainBytes).sum()),
        memory);
  }

  private static <T> T opened(ShuffleBlock block, Function<FileChannel, T> reading) {
    try (FileChannel file = FrameReader.open(block)) {
      return reading.apply(file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private record FirstFrames(List<ShuffleBlock> blocks, List<FrameHeader> headers, int width)
      implements NumberedPages {
    @Override
    public int pageCount() {
      return blocks.size();
    }

    @Override
    public int pageSize(int number) {
      return headers.get(number).rows();
    }

    @Override
    public IntFunction<Page> newLoader(MemoryBudget workerMemory) {
      FrameReader reader = new FrameReader(width, workerMemory);
      return number -> {
        ShuffleBlock block = blocks.get(number);
        return opened(block, file -> reader.read(file, block, 0).page());
      };
    }
  }
}
