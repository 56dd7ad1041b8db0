package dev.narrows.server;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.ForeignAllocation;
import org.apache.arrow.memory.RootAllocator;

/**
 * An allocator that hands out again the buffers that were last freed. Netty's pool gives back each
 * chunk as it empties, so a stream of batches would keep clearing and faulting new ones.
 */
final class RecyclingAllocator extends RootAllocator {
  private static final long LEAST_KEPT_SIZE = 4 << 10;
  private static final long MOST_KEPT_SIZE = 2 << 20;

  private final BufferAllocator source = new RootAllocator();
  private final ListMultimap<Long, ArrowBuf> idleBySize = ArrayListMultimap.create();
  private final long mostIdleBytes;
  private long idleBytes;

  RecyclingAllocator(long mostIdleBytes) {
    this.mostIdleBytes = mostIdleBytes;
  }

  @Override
  public ArrowBuf buffer(long size) {
    long rounded = getRoundingPolicy().getRoundedSize(size);
    if (rounded < LEAST_KEPT_SIZE || rounded > MOST_KEPT_SIZE) {
      return super.buffer(size);
    }
    ArrowBuf memory = takeIdle(rounded).orElseGet(() -> source.buffer(rounded));
    ForeignAllocation loan =
        new ForeignAllocation(rounded, memory.memoryAddress()) {
          @Override
          protected void release0() {
            keep(memory);
          }
        };
    // Arrow counts such a buffer as written to its end.
    return wrapForeignAllocation(loan).clear();
  }

  @Override
  public synchronized void close() {
    super.close();
    freeIdle();
    source.close();
  }

  private synchronized Optional<ArrowBuf> takeIdle(long size) {
    List<ArrowBuf> idle = idleBySize.get(size);
    if (idle.isEmpty()) {
      return Optional.empty();
    }
    idleBytes -= size;
    return Optional.of(idle.removeLast());
  }

  private synchronized void keep(ArrowBuf memory) {
    long size = memory.capacity();
    if (idleBytes + size > mostIdleBytes) {
      // They may be of sizes that no query wants any more.
      freeIdle();
    }
    idleBySize.put(size, memory);
    idleBytes += size;
  }

  private synchronized void freeIdle() {
    idleBySize.values().forEach(ArrowBuf::close);
    idleBySize.clear();
    idleBytes = 0;
  }
}
