package dev.narrows.executor.scan;

import dev.narrows.executor.profile.Meter;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts what became of each slice that one worker opened. */
final class BlockTally {
  private final Meter meter;
  private final Set<DataFile> filesUsed;
  private @Nullable TableSlice slice;
  private boolean examined;
  private boolean fromFile;
  private boolean fromCache;

  /** All the workers of a scan share the set. */
  BlockTally(Meter meter, Set<DataFile> filesUsed) {
    this.meter = meter;
    this.filesUsed = filesUsed;
  }

  /** Without a slice nothing is counted. */
  void begin(@Nullable TableSlice next) {
    slice = next;
    examined = false;
    fromFile = false;
    fromCache = false;
  }

  void noteRows() {
    examined = true;
  }

  void noteColumnFromFile() {
    fromFile = true;
  }

  void noteColumnFromCache() {
    fromCache = true;
  }

  /** All the slice's rows have been judged. */
  void finish() {
    if (slice != null && !examined) {
      meter.add(Meter.Count.BLOCKS_SKIPPED, 1);
    }
    leave();
  }

  /** A slice that is left before any of its rows were looked at counts as not reached. */
  void leave() {
    if (slice != null && examined && meter.isOn()) {
      meter.add(use(), 1);
      if (filesUsed.add(slice.file())) {
        meter.add(Meter.Count.FILES_USED, 1);
      }
    }
    slice = null;
  }

  private Meter.Count use() {
    if (fromFile) {
      return fromCache ? Meter.Count.BLOCKS_PARTLY_CACHED : Meter.Count.BLOCKS_READ;
    }
    return fromCache ? Meter.Count.BLOCKS_CACHED : Meter.Count.BLOCKS_COUNTED;
  }
}
