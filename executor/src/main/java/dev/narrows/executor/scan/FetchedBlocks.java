package dev.narrows.executor.scan;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.listing.FileAddress;
import dev.narrows.executor.listing.FileVersion;
import dev.narrows.executor.memory.MemoryBudget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that were fetched from stores lately. Workers read a column chunk a page at a time, and
 * several share its slices, but this way it is requested once and in large pieces.
 *
 * <p>A file's blocks go when its last scan ends, or sooner if they are the least recently used. The
 * lock is never held while fetching or reserving.
 */
final class FetchedBlocks implements MemoryBudget.Reclaimer {
  /** A store sends this much in a fraction of the time that it takes to answer at all. */
  private static final int BLOCK_BYTES = 512 << 10;

  private static final int MOST_BLOCKS_IN_REQUEST = 16;
  private static final int SHARE_OF_MEMORY = 8;

  /** A request takes at most one part in this many of the capacity. */
  private static final int LEAST_REQUESTS_HELD = 8;

  /** Workers make their own requests besides these. */
  private static final int MOST_REQUESTS_AHEAD = 8;

  record Block(long position, byte[] bytes) {}

  /** A block that is here, or on its way. If that fails, the outcome is null. */
  private record Slot(OfFile file, long number, CompletableFuture<@Nullable Block> outcome) {}

  private final MemoryBudget memory;
  private final long capacity;
  private final int blocksInRequest;
  private final Semaphore requestsAhead = new Semaphore(MOST_REQUESTS_AHEAD, /* fair= */ true);

  /** The blocks that are here, the least recently used first. */
  private final LinkedHashSet<Slot> resident = new LinkedHashSet<>();

  /** It registers itself as a reclaimer. */
  FetchedBlocks(MemoryBudget root) {
    memory = root.child("the fetched bytes of files");
    capacity = root.limit() / SHARE_OF_MEMORY;
    blocksInRequest =
        Math.clamp(capacity / LEAST_REQUESTS_HELD / BLOCK_BYTES, 1, MOST_BLOCKS_IN_REQUEST);
    root.addReclaimer(this);
  }

  OfFile of(FileAddress.InStore address, FileVersion version) {
    return new OfFile(address, version);
  }

  @Override
  public synchronized boolean reclaim(long bytes) {
    long freed = 0;
    while (freed < bytes && !resident.isEmpty()) {
      freed += evict(resident.getFirst());
    }
    return freed > 0;
  }

  private long evict(Slot slot) {
    resident.remove(slot);
    slot.file().slots.remove(slot.number());
    long bytes = slot.file().bytesIn(slot.number(), 1);
    memory.release(bytes);
    return bytes;
  }

  /** One version of a file. Its first block is the short one, so that the last has the footer. */
  final class OfFile {
    private final FileAddress.InStore address;
    private final FileVersion version;
    private final int missingFromFirst;
    private final Map<Long, Slot> slots = new HashMap<>();
    private int scans;

    private OfFile(FileAddress.InStore address, FileVersion version) {
      this.address = address;
      this.version = version;
      missingFromFirst = Math.floorMod(-version.size(), BLOCK_BYTES);
    }

    long fileSize() {
      return version.size();
    }

    /** The block that has the position. If it is fetched, so are those up to the wanted end. */
    Block at(long position, long wantedEnd) throws IOException {
      long number = numberAt(position);
      while (true) {
        List<Slot> claimed = new ArrayList<>();
        Slot slot = findOrClaim(number, numberAt(wantedEnd - 1), claimed);
        if (!claimed.isEmpty()) {
          fetch(claimed);
        }
        // Another query's request may fail for a reason of its own, so then we try ourselves.
        Block block = Cancellation.await(slot.outcome());
        if (block != null) {
          return block;
        }
      }
    }

    /** Starts to fetch the extents, up to so many bytes of them, for a scan that has begun. */
    void fetchAhead(RangeSet<Long> extents, long mostBytes) {
      long left = mostBytes;
      for (Range<Long> extent : extents.subRangeSet(Range.closedOpen(0L, fileSize())).asRanges()) {
        long start = extent.lowerEndpoint();
        while (start < extent.upperEndpoint() && left > 0) {
          long from = start;
          long to = Math.min(extent.upperEndpoint(), startOf(numberAt(from) + blocksInRequest));
          Thread.startVirtualThread(() -> fetchInTurn(from, to));
          left -= Math.max(to - from, BLOCK_BYTES);
          start = to;
        }
      }
    }

    void beginScan() {
      synchronized (FetchedBlocks.this) {
        scans++;
      }
    }

    void endScan() {
      synchronized (FetchedBlocks.this) {
        scans--;
        dropUnlessScanned();
      }
    }

    void dropUnlessScanned() {
      synchronized (FetchedBlocks.this) {
        if (scans == 0) {
          slots.values().stream()
              .filter(resident::contains)
              .toList()
              .forEach(FetchedBlocks.this::evict);
        }
      }
    }

    /** Nothing is claimed while it waits, so a worker that comes first fetches for itself. */
    private void fetchInTurn(long start, long end) {
      requestsAhead.acquireUninterruptibly();
      try {
        for (long next = start; next < end && isScanned(); next = startOf(numberAt(next) + 1)) {
          at(next, end);
        }
      } catch (IOException | QueryException _) {
        // A worker that needs these bytes asks again, and reports what it is told.
      } finally {
        requestsAhead.release();
        dropUnlessScanned();
      }
    }

    private boolean isScanned() {
      synchronized (FetchedBlocks.this) {
        return scans > 0;
      }
    }

    private Slot findOrClaim(long number, long lastWanted, List<Slot> claimed) {
      synchronized (FetchedBlocks.this) {
        Slot known = slots.get(number);
        if (known != null) {
          if (resident.contains(known)) {
            resident.addLast(known);
          }
          return known;
        }
        long last = Math.min(lastWanted, number + blocksInRequest - 1);
        for (long next = number; next <= last && !slots.containsKey(next); next++) {
          claimed.add(new Slot(this, next, new CompletableFuture<>()));
          slots.put(next, claimed.getLast());
        }
        return claimed.getFirst();
      }
    }

    private void fetch(List<Slot> claimed) throws IOException {
      long first = claimed.getFirst().number();
      long bytes = bytesIn(first, claimed.size());
      long reserved = 0;
      try {
        reclaim(memory.reserved() + bytes - capacity);
        memory.reserve(bytes);
        reserved = bytes;
        List<byte[]> targets =
            claimed.stream().map(slot -> new byte[(int) bytesIn(slot.number(), 1)]).toList();
        address.store().read(address.uri(), version, startOf(first), targets);
        publish(claimed, targets);
      } catch (IOException | RuntimeException | Error failure) {
        memory.release(reserved);
        abandon(claimed);
        throw failure;
      }
    }

    private void publish(List<Slot> claimed, List<byte[]> fetched) {
      synchronized (FetchedBlocks.this) {
        for (int index = 0; index < claimed.size(); index++) {
          Slot slot = claimed.get(index);
          resident.add(slot);
          slot.outcome().complete(new Block(startOf(slot.number()), fetched.get(index)));
        }
      }
    }

    private void abandon(List<Slot> claimed) {
      synchronized (FetchedBlocks.this) {
        for (Slot slot : claimed) {
          slots.remove(slot.number());
          slot.outcome().complete(null);
        }
      }
    }

    private long numberAt(long position) {
      return (position + missingFromFirst) / BLOCK_BYTES;
    }

    private long startOf(long number) {
      return Math.max(0, number * BLOCK_BYTES - missingFromFirst);
    }

    private long bytesIn(long first, int count) {
      return startOf(first + count) - startOf(first);
    }
  }
}
