package dev.narrows.executor.spill;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.memory.MemoryShare;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;

/** Where one query keeps its state: its share of the memory, and its files. */
public final class Workspace implements AutoCloseable {
  private final MemoryShare share;
  private final SpillDisk disk;
  private final MemoryBudget memory;
  private final LongConsumer spills;

  /** This, or the workspace that this is a part of. */
  private final Workspace whole;

  private final Set<SpillFiles> open = ConcurrentHashMap.newKeySet();

  public Workspace(MemoryShare share, SpillDisk disk) {
    this.share = share;
    this.disk = disk;
    memory = share.budget();
    spills = _ -> {};
    whole = this;
  }

  private Workspace(Workspace whole, MemoryBudget memory, LongConsumer spills) {
    this.whole = whole;
    this.memory = memory;
    this.spills = spills;
    share = whole.share;
    disk = whole.disk;
  }

  /**
   * The same workspace, for one whose use of it is counted. Only the whole is closed.
   *
   * @param spilled is told the size of each write
   */
  public Workspace part(MemoryBudget budget, LongConsumer spilled) {
    return new Workspace(whole, budget, spilled);
  }

  public MemoryShare share() {
    return share;
  }

  public MemoryBudget memory() {
    return memory;
  }

  /** Costs nothing until a block is written. */
  public SpillFiles newFiles() {
    SpillFiles files = new SpillFiles(whole, disk, spills);
    whole.open.add(files);
    return files;
  }

  /** Gives back all memory and deletes all files. No worker may be using them. */
  @Override
  public void close() {
    List.copyOf(open).forEach(SpillFiles::close);
    share.close();
  }

  void forget(SpillFiles files) {
    open.remove(files);
  }
}
