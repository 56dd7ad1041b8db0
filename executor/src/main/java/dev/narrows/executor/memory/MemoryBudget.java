package dev.narrows.executor.memory;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.error.Tripwire;
import java.lang.reflect.Array;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A node in the tree of budgets: server, query, operator. Only the root has a limit. Closing a
 * budget gives back all that it and its children hold, so owners need not release array by array.
 */
public final class MemoryBudget implements AutoCloseable {
  /** Gives memory back when the limit is reached, as a cache can. */
  public interface Reclaimer {
    /** Releases about this many bytes if it can, and says whether it released any. */
    boolean reclaim(long bytes);
  }

  /** Idle pages count as free memory, and take at most one part in this many of the limit. */
  private static final int POOL_SHARE = 6;

  /**
   * A query that holds a quarter of the limit leaves one part in this many to the others, up to a
   * most.
   */
  private static final int HEADROOM_SHARE = 16;

  private static final long MAX_HEADROOM_BYTES = 256 << 20;

  private final String name;
  private final @Nullable MemoryBudget parent;
  private final Tree tree;
  private volatile long reserved;

  /** What the parent is charged at least. */
  private long prepaid;

  private boolean closed;
  private boolean keepsHeadroom;
  private @Nullable MemoryGauge gauge;

  /** The arrays that go to the pool when this closes, with their sizes; null if none do. */
  private @Nullable IdentityHashMap<Object, Long> pages;

  /** The open budgets that close when this does, so that their arrays go to the pool too. */
  private final Set<MemoryBudget> parts = new HashSet<>();

  /** What all budgets under one root share. It is also their lock: reservations are coarse. */
  private record Tree(long limit, List<Reclaimer> reclaimers, ArrayPool pool) {}

  private MemoryBudget(String name, @Nullable MemoryBudget parent, Tree tree) {
    this.name = name;
    this.parent = parent;
    this.tree = tree;
  }

  public static MemoryBudget root(long limit) {
    return new MemoryBudget(
        "server", null, new Tree(limit, new CopyOnWriteArrayList<>(), new ArrayPool()));
  }

  /** The name completes "out of memory in ...", for example "a hash join". */
  public MemoryBudget child(String childName) {
    return new MemoryBudget(childName, this, tree);
  }

  /**
   * A child for the pages of large state. The arrays that it grows come from a pool and go back
   * when it closes, so nothing may read them after that.
   */
  public MemoryBudget pagedChild(String childName) {
    MemoryBudget child = child(childName);
    child.pages = new IdentityHashMap<>();
    return child;
  }

  /** A child of the same kind as this, for a share of its arrays that may be freed early. */
  public MemoryBudget part() {
    if (pages == null) {
      return child(name);
    }
    MemoryBudget part = pagedChild(name);
    synchronized (tree) {
      parts.add(part);
    }
    return part;
  }

  /**
   * A child whose own children compete, as queries do. Beside others, a large one may not take the
   * last of the limit, so that it fails before the small ones do.
   */
  public MemoryBudget contestedChild(String childName) {
    MemoryBudget child = child(childName);
    child.keepsHeadroom = true;
    return child;
  }

  /** A child that closes when this does, and whose memory the gauge counts. */
  public MemoryBudget watchedPart(MemoryGauge newGauge) {
    MemoryBudget part = child(name);
    part.watch(newGauge);
    synchronized (tree) {
      parts.add(part);
    }
    return part;
  }

  /** The gauge counts this budget, which is still empty. */
  public void watch(MemoryGauge newGauge) {
    gauge = newGauge;
  }

  public MemoryBudget parent() {
    return Objects.requireNonNull(parent);
  }

  /** The reclaimer is called on the reserving thread, with no lock of this tree held. */
  public void addReclaimer(Reclaimer reclaimer) {
    tree.reclaimers.add(reclaimer);
  }

  /** Reserves the bytes, reclaiming what it must, or fails the query. */
  public void reserve(long bytes) {
    if (takesHeadroom(bytes) || Tripwire.RESERVATION.isTripped()) {
      throw outOfMemory();
    }
    while (!tryReserve(bytes)) {
      if (tree.reclaimers.stream().noneMatch(reclaimer -> reclaimer.reclaim(bytes))) {
        throw outOfMemory();
      }
    }
  }

  /**
   * Takes this much from the parent now, for reservations to come, so that no other query counts on
   * it.
   */
  public MemoryBudget prepay(long bytes) {
    reserve(bytes);
    synchronized (tree) {
      prepaid = bytes;
      adjust(-bytes);
    }
    return this;
  }

  /** Reserves the bytes only if they are free now. */
  public boolean tryReserve(long bytes) {
    synchronized (tree) {
      if (bytes > 0 && unpaid(bytes) > available()) {
        return false;
      }
      adjust(bytes);
      tree.pool.trimTo(available());
      return true;
    }
  }

  public void release(long bytes) {
    synchronized (tree) {
      adjust(-bytes);
    }
  }

  /** The bytes that the whole tree can still reserve without reclaiming. */
  public long available() {
    synchronized (tree) {
      return parent == null ? tree.limit - reserved : parent.available();
    }
  }

  public long limit() {
    return tree.limit;
  }

  public long reserved() {
    return reserved;
  }

  public long[] newLongs(int length) {
    reserve((long) length * Long.BYTES);
    return new long[length];
  }

  public int[] newInts(int length) {
    reserve((long) length * Integer.BYTES);
    return new int[length];
  }

  public boolean[] newBooleans(int length) {
    reserve(length);
    return new boolean[length];
  }

  /**
   * A copy at least this long, with anything after the old contents. It takes over their
   * reservation.
   */
  public long[] grow(long[] array, int length) {
    return (long[]) grow(array, length, Long.BYTES);
  }

  public double[] grow(double[] array, int length) {
    return (double[]) grow(array, length, Double.BYTES);
  }

  public int[] grow(int[] array, int length) {
    return (int[]) grow(array, length, Integer.BYTES);
  }

  public byte[] grow(byte[] array, int length) {
    return (byte[]) grow(array, length, 1);
  }

  public boolean[] grow(boolean[] array, int length) {
    return (boolean[]) grow(array, length, 1);
  }

  @Override
  public void close() {
    synchronized (tree) {
      List.copyOf(parts).forEach(MemoryBudget::close);
      if (parent != null) {
        parent.parts.remove(this);
      }
      adjust(Math.max(0, prepaid - reserved));
      prepaid = 0;
      adjust(-reserved);
      closed = true;
      if (pages != null) {
        pages.forEach(tree.pool::add);
        pages.clear();
        tree.pool.trimTo(Math.min(available(), tree.limit / POOL_SHARE));
      }
    }
  }

  private Object grow(Object array, int length, int elementBytes) {
    boolean paged = pages != null && ArrayPool.keeps((long) length * elementBytes);
    Object idle = null;
    if (pages != null) {
      synchronized (tree) {
        pages.remove(array);
        idle = paged ? tree.pool.take(array, length) : null;
      }
    }
    int oldLength = Array.getLength(array);
    int newLength = idle == null ? length : Array.getLength(idle);
    reserve((long) (newLength - oldLength) * elementBytes);
    Object longer =
        idle == null ? Array.newInstance(array.getClass().componentType(), length) : idle;
    System.arraycopy(array, 0, longer, 0, oldLength);
    if (pages != null && paged) {
      synchronized (tree) {
        pages.put(longer, (long) newLength * elementBytes);
      }
    }
    return longer;
  }

  private boolean takesHeadroom(long bytes) {
    if (parent == null) {
      return false;
    }
    if (!parent.keepsHeadroom) {
      long charged = charge(bytes);
      return charged > 0 && parent.takesHeadroom(charged);
    }
    long headroom = Math.min(tree.limit / HEADROOM_SHARE, MAX_HEADROOM_BYTES);
    synchronized (tree) {
      return parent.reserved > reserved
          && reserved + bytes > tree.limit / 4
          && parent.reserved + bytes > tree.limit - headroom;
    }
  }

  private QueryException outOfMemory() {
    return new QueryException(
        ErrorCode.OUT_OF_MEMORY,
        ("Out of memory in %s: the server's limit of %,d MB is reached."
                + " Even what cannot be spilled does not fit: raise --memory.")
            .formatted(name, tree.limit >> 20));
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Callers hold the lock; only readers go without.
  private void adjust(long bytes) {
    // A closed budget has settled with its parent, whatever its children do later.
    if (!closed) {
      long charged = charge(bytes);
      reserved += bytes;
      if (gauge != null) {
        gauge.add(charged);
      }
      if (parent != null) {
        parent.adjust(charged);
      }
    }
  }

  /** What a change of this budget's reservation changes in its parent's. */
  private long charge(long bytes) {
    return Math.max(prepaid, reserved + bytes) - Math.max(prepaid, reserved);
  }

  /** What it changes in the root's. */
  private long unpaid(long bytes) {
    return parent == null ? bytes : parent.unpaid(charge(bytes));
  }
}
