package dev.narrows.executor.format.parquet;

import com.google.common.collect.Comparators;
import dev.narrows.executor.format.CodedColumn;
import dev.narrows.executor.format.DecodedColumn;
import dev.narrows.executor.format.Presence;
import dev.narrows.executor.format.StringColumn;
import dev.narrows.executor.format.parquet.Utf8Check.Finding;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.Narrowing;
import dev.narrows.executor.simd.PackedIntegers;
import dev.narrows.executor.vector.VectorBuffer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Decodes strings and binaries. A slice stays in dictionary codes unless it has a plain page. */
final class StringDecoder implements ValueDecoder {
  private static final StringDictionary EMPTY = new StringDictionary(new byte[0], new int[1], 0, 0);

  private final String name;
  private final MemoryBudget memory;
  private final PageStrings strings;
  private final VectorBuffer codeBuffer;
  private final PackedBuilder sliceCodes;
  private final StringSliceBuilder sliceStrings;
  private StringDictionary dictionary = EMPTY;
  private Finding inDictionary = Finding.ASCII;
  private long reservedForDictionary;

  /** What the pages of the slice hold, and the dictionary if they use it. */
  private Finding inSlice = Finding.ASCII;

  /** The current page, unless it is plain. */
  private @Nullable PackedIntegers pageCodes;

  StringDecoder(ParquetColumn column, MemoryBudget memory) {
    this.memory = memory;
    name = column.field().name();
    strings = new PageStrings(column, memory);
    codeBuffer = new VectorBuffer(memory);
    sliceCodes = new PackedBuilder(memory);
    sliceStrings = new StringSliceBuilder(memory);
  }

  @Override
  public void readDictionary(PageBytes bytes, int count) throws IOException {
    strings.readPlain(bytes, count);
    long needed = StringDictionary.bytes(count, strings.offsets()[count]);
    if (needed > reservedForDictionary) {
      memory.reserve(needed - reservedForDictionary);
      reservedForDictionary = needed;
    }
    dictionary =
        new StringDictionary(strings.data(), strings.offsets(), strings.prefixBytes(), count);
    inDictionary = strings.finding();
  }

  @Override
  public void readCodes(PageBytes bytes, int count) throws IOException {
    CodeReader reader = new CodeReader(bytes, count, dictionary.size());
    int width = PackedIntegers.widthFor(0, dictionary.size());
    PackedIntegers codes =
        PackedBuilder.allocate(codeBuffer, count, width, PackedIntegers.baseFor(0, width));
    int[] block = codeBuffer.codes(CodeReader.BLOCK);
    int row = 0;
    while (row < count) {
      int length = reader.next(block);
      Narrowing.store(block, length, 0, codes, row);
      row += length;
    }
    pageCodes = codes;
  }

  @Override
  public void readPlain(PageBytes bytes, int count) throws IOException {
    strings.readPlain(bytes, count);
    pageCodes = null;
  }

  /** As {@link #readPlain}, for DELTA_LENGTH_BYTE_ARRAY. */
  void readAfterLengths(PageBytes bytes, int count) throws IOException {
    strings.readAfterLengths(bytes, count);
    pageCodes = null;
  }

  @Override
  public void startSlice() {
    inSlice = Finding.ASCII;
    sliceCodes.clear();
    sliceStrings.clear();
  }

  @Override
  public void keep(int from, int count, boolean last) {
    inSlice = Comparators.max(inSlice, pageCodes == null ? strings.finding() : inDictionary);
    if (pageCodes == null) {
      sliceStrings.expectPrefix(strings.prefixBytes());
      sliceStrings.append(dictionary.entries(), sliceCodes.values(), sliceCodes.size());
      sliceCodes.clear();
      sliceStrings.append(strings, from, count, last);
    } else if (sliceStrings.size() > 0 || inSlice == Finding.MALFORMED) {
      // Functions run on all entries of a dictionary, so one with a bad entry is not handed on.

      sliceStrings.append(dictionary.entries(), pageCodes.from(from), count);
    } else {
      sliceCodes.append(pageCodes.from(from), count, last);
    }
  }

  @Override
  public DecodedColumn finishSlice(Presence presence) {
    if (sliceStrings.size() > 0) {
      StringColumn column = sliceStrings.build(inSlice == Finding.ASCII, presence);
      return inSlice == Finding.MALFORMED ? Utf8Check.markFaults(column, name) : column;
    }
    if (sliceCodes.size() == 0) {
      byte[] zeros = new byte[(int) PackedIntegers.paddedBytes(presence.rowCount(), 1)];
      PackedIntegers nullCodes = new PackedIntegers(zeros, 0, 1, 0);
      return new CodedColumn(nullCodes, EMPTY.dictionary(true), EMPTY.bytes(), presence);
    }
    PackedIntegers codes = sliceCodes.build(presence);
    long[] present = presence.words();
    if (present != null) {
      markNulls(codes, present, presence.rowCount());
    }
    return new CodedColumn(
        codes, dictionary.dictionary(present != null), dictionary.bytes(), presence);
  }

  /** The last word may reach past the rows, but not past their padding. */
  private void markNulls(PackedIntegers codes, long[] present, int rows) {
    for (int word = 0; word < Presence.wordCount(rows); word++) {
      for (long nulls = ~present[word]; nulls != 0; nulls &= nulls - 1) {
        codes.set(word * Long.SIZE + Long.numberOfTrailingZeros(nulls), dictionary.size());
      }
    }
  }
}
