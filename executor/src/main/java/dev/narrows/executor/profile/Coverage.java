package dev.narrows.executor.profile;

/**
 * How much of its table a scan of files touched, over all its runs. A block is a slice of a file,
 * and counts in one way only.
 *
 * @param blocksRead all the columns that were needed came from the file
 * @param blocksPartlyCached some came from the file, and some from the column cache
 * @param blocksCached all came from the cache
 * @param blocksCounted its rows were used, but no stored column was needed, as for a count
 * @param blocksSkipped ruled out by its partition, its statistics or an index
 * @param filesUsed those with a block that was neither skipped nor left unreached
 * @param partitions none if the table is not partitioned
 */
public record Coverage(
    long blocks,
    long blocksRead,
    long blocksPartlyCached,
    long blocksCached,
    long blocksCounted,
    long blocksSkipped,
    long files,
    long filesUsed,
    long partitions,
    long partitionsSkipped) {
  /** The blocks that were still to come when a limit or a failure ended the scan. */
  public long blocksNotReached() {
    return blocks - blocksRead - blocksPartlyCached - blocksCached - blocksCounted - blocksSkipped;
  }

  static Coverage of(Meter meter) {
    return new Coverage(
        meter.get(Meter.Count.BLOCKS),
        meter.get(Meter.Count.BLOCKS_READ),
        meter.get(Meter.Count.BLOCKS_PARTLY_CACHED),
        meter.get(Meter.Count.BLOCKS_CACHED),
        meter.get(Meter.Count.BLOCKS_COUNTED),
        meter.get(Meter.Count.BLOCKS_SKIPPED),
        meter.get(Meter.Count.FILES),
        meter.get(Meter.Count.FILES_USED),
        meter.get(Meter.Count.PARTITIONS),
        meter.get(Meter.Count.PARTITIONS_SKIPPED));
  }
}
