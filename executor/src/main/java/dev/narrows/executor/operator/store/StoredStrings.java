package dev.narrows.executor.operator.store;

import com.google.common.base.Suppliers;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.ByteRanges;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.Dictionary;
import dev.narrows.executor.vector.DictionaryVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A stored column of strings. If its pages have few entries in all, they become one dictionary and
 * a fetch gives codes. Otherwise a fetch copies the bytes, since a vector has only one array. Where
 * rows are fetched over and over, a larger dictionary is made once copying has cost about as much
 * as that does.
 */
public final class StoredStrings implements StoredColumn {
  private static final int MAX_DICTIONARY_ENTRIES = 1 << 14;
  private static final int MAX_DICTIONARY_BYTES = 1 << 20;

  /** Fetching, hashing and comparing a string costs as much as adding this many to a dictionary. */
  private static final int ENTRIES_PER_FETCH = 8;

  /** Ranking an entry costs about as much as sorting this many rows by their bytes. */
  private static final int ROWS_PER_RANKED_ENTRY = 4;

  private final BytesVector[] entries;

  /** Null for a page with one entry for each row. */
  private final int[] @Nullable [] codes;

  /** Where each page's entries start in the dictionary. */
  private final int[] firstCodes;

  private final @Nullable Dictionary dictionary;
  private final boolean mayHaveNulls;
  private final long bytesPerRow;
  private final long entryCount;
  private final long rowCount;

  private final long entryBytes;
  private final Supplier<Dictionary> lateDictionary;

  private final AtomicLong copiedRows = new AtomicLong();
  private final MemoryBudget memory;
  private boolean fetchesRepeat;
  private @Nullable DictionaryOrder order;

  StoredStrings(List<Vector> vectors, int[] sizes, MemoryBudget memory) {
    this.memory = memory;
    entries = new BytesVector[vectors.size()];
    codes = new int[vectors.size()][];
    firstCodes = new int[vectors.size()];
    int[] counts = sizes.clone();
    long totalEntries = 0;
    long totalBytes = 0;
    long widest = 0;
    for (int page = 0; page < entries.length; page++) {
      if (vectors.get(page) instanceof DictionaryVector(int[] pageCodes, Dictionary values)) {
        entries[page] = (BytesVector) values.values();
        codes[page] = pageCodes;
        counts[page] = values.size();
      } else {
        entries[page] = (BytesVector) vectors.get(page);
      }
      int bytes = entries[page].data().length;
      firstCodes[page] = (int) totalEntries;
      totalEntries += counts[page];
      totalBytes += bytes;
      widest = Math.max(widest, longest(entries[page].lengths(), counts[page]));
    }
    boolean few = totalEntries <= MAX_DICTIONARY_ENTRIES && totalBytes <= MAX_DICTIONARY_BYTES;
    dictionary = few ? concatenate(entries, counts, memory) : null;
    mayHaveNulls = vectors.stream().anyMatch(Vector::mayHaveNulls);
    bytesPerRow = few ? 0 : widest;
    entryCount = totalEntries;
    rowCount = Arrays.stream(sizes).sum();
    entryBytes = totalBytes + 2L * Integer.BYTES * totalEntries;
    lateDictionary = Suppliers.memoize(() -> concatenate(entries, counts, memory));
  }

  /** Gives the part of the allowance that a larger dictionary may come to take. */
  long expectRepeatedFetches(long allowanceBytes) {
    fetchesRepeat = dictionary == null && entryBytes <= allowanceBytes;
    return fetchesRepeat ? entryBytes : 0;
  }

  /**
   * Whether every fetch gives codes of one dictionary, whose entries are far fewer than the rows.
   */
  public boolean repeatsOften() {
    return dictionary != null && ROWS_PER_RANKED_ENTRY * entryCount <= rowCount;
  }

  /** Where strings repeat often, the order of that dictionary. All workers share it. */
  public synchronized Optional<DictionaryOrder> order() {
    if (order == null && dictionary != null && repeatsOften()) {
      order = DictionaryOrder.of(dictionary, memory);
    }
    return Optional.ofNullable(order);
  }

  /** The vector that holds a row's string, at the index that {@link #entry} gives. */
  public BytesVector entries(int address) {
    return entries[Page.number(address)];
  }

  public int entry(int address) {
    int[] pageCodes = codes[Page.number(address)];
    return pageCodes == null ? Page.offset(address) : pageCodes[Page.offset(address)];
  }

  @Override
  public boolean mayHaveNulls() {
    return mayHaveNulls;
  }

  @Override
  public Vector gather(Selection addresses, VectorBuffer buffer) {
    int[] from = addresses.positions();
    int size = addresses.size();
    Dictionary values = dictionary == null ? lateDictionary(size) : dictionary;
    return values == null
        ? copy(from, size, buffer)
        : new DictionaryVector(gatherCodes(from, size, buffer.codes(size)), values);
  }

  private @Nullable Dictionary lateDictionary(int rows) {
    if (!fetchesRepeat) {
      return null;
    }
    long enough = entryCount / ENTRIES_PER_FETCH;
    return copiedRows.get() > enough || copiedRows.addAndGet(rows) > enough
        ? lateDictionary.get()
        : null;
  }

  /** The most that a fetch copies for a row. A join may fetch the longest for a whole batch. */
  long copiedBytesPerRow() {
    return bytesPerRow;
  }

  private static int longest(int[] lengths, int count) {
    int longest = 0;
    for (int entry = 0; entry < count; entry++) {
      longest = Math.max(longest, lengths[entry]);
    }
    return longest;
  }

  private static Dictionary concatenate(BytesVector[] entries, int[] counts, MemoryBudget memory) {
    VectorBuilder all = new VectorBuilder(PhysicalType.BYTES, memory);
    all.expect(
        Arrays.stream(counts).sum(),
        Arrays.stream(entries).mapToLong(page -> page.data().length).sum());
    for (int page = 0; page < entries.length; page++) {
      all.append(entries[page], counts[page]);
    }
    return new Dictionary(all.build(), all.size());
  }

  private int[] gatherCodes(int[] addresses, int size, int[] target) {
    for (int row = 0; row < size; row++) {
      target[row] = firstCodes[Page.number(addresses[row])] + entry(addresses[row]);
    }
    return target;
  }

  /** Finds all the strings before it copies any, so that the cache misses of each pass overlap. */
  private BytesVector copy(int[] addresses, int size, VectorBuffer buffer) {
    int[] starts = buffer.starts(size);
    int[] lengths = buffer.lengths(size);
    long total = 0;
    for (int row = 0; row < size; row++) {
      BytesVector page = entries(addresses[row]);
      int entry = entry(addresses[row]);
      starts[row] = page.starts()[entry];
      lengths[row] = page.lengths()[entry];
      total += repeats(addresses, row) ? 0 : lengths[row];
    }
    byte[] data = buffer.bytes(total);
    int end = 0;
    for (int row = 0; row < size; row++) {
      if (!repeats(addresses, row)) {
        ByteRanges.copy(entries(addresses[row]).data(), starts[row], data, end, lengths[row]);
        end += lengths[row];
      }
      starts[row] = end - lengths[row];
    }
    return new BytesVector(data, starts, lengths, gatherNulls(addresses, size, buffer));
  }

  /**
   * A later join may repeat a row any number of times. Sharing one copy keeps the fetch bounded.
   */
  private static boolean repeats(int[] addresses, int row) {
    return row > 0 && addresses[row] == addresses[row - 1];
  }

  private boolean @Nullable [] gatherNulls(int[] addresses, int size, VectorBuffer buffer) {
    if (!mayHaveNulls) {
      return null;
    }
    boolean[] nulls = buffer.nulls(size);
    for (int row = 0; row < size; row++) {
      nulls[row] = entries(addresses[row]).isNull(entry(addresses[row]));
    }
    return nulls;
  }
}
