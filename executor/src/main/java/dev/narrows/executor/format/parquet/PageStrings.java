package dev.narrows.executor.format.parquet;

import dev.narrows.executor.format.StringColumn;
import dev.narrows.executor.format.parquet.ParquetColumn.Reading;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.executor.vector.VectorBuffer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

/** Finds the strings of a page, which stay where they lie, as a {@link StringColumn} has them. */
final class PageStrings {
  private static final int UUID_CHARACTERS = 36;

  private final ParquetColumn column;
  private final VectorBuffer buffer;
  private byte[] data = {};
  private int[] offsets = {};
  private int prefixBytes;
  private Utf8Check.Finding finding = Utf8Check.Finding.WELL_FORMED;

  PageStrings(ParquetColumn column, MemoryBudget memory) {
    this.column = column;
    buffer = new VectorBuffer(memory);
  }

  byte[] data() {
    return data;
  }

  /** Where each value's prefix starts, and then where the last value ends. */
  int[] offsets() {
    return offsets;
  }

  int prefixBytes() {
    return prefixBytes;
  }

  Utf8Check.Finding finding() {
    return finding;
  }

  void readPlain(PageBytes page, int count) throws IOException {
    if (count > page.remaining()) {
      throw PageBytes.truncated();
    }
    offsets = buffer.starts(count + 1);
    data = page.data();
    prefixBytes = column.valueBytes() == 0 ? Integer.BYTES : 0;
    if (prefixBytes > 0) {
      walk(data, page.position(), page.position() + page.remaining(), offsets, count);
    } else {
      findFixed(page.take((long) count * column.valueBytes()), count);
    }
    checkText(count);
  }

  /** In DELTA_LENGTH_BYTE_ARRAY all the lengths come first. */
  void readAfterLengths(PageBytes page, int count) throws IOException {
    long[] lengths = buffer.longs(count);
    DeltaIntegers.decode(page, count, lengths);
    offsets = buffer.starts(count + 1);
    data = page.data();
    prefixBytes = 0;
    page.take(addUp(lengths, count, page.position(), offsets));
    checkText(count);
  }

  /** The sum of the lengths. One that is negative counts as too large for any page. */
  private static long addUp(long[] lengths, int count, int start, int[] offsets) {
    long position = start;
    for (int index = 0; index < count; index++) {
      offsets[index] = (int) position;
      position += lengths[index] & 0xFFFF_FFFFL;
    }
    offsets[count] = (int) position;
    return position - start;
  }

  private static void walk(byte[] data, int start, int end, int[] offsets, int count)
      throws IOException {
    int position = start;
    for (int index = 0; index < count; index++) {
      offsets[index] = position;
      int length = (int) Bytes.word(data, position);
      position += Integer.BYTES;
      if (length < 0 || length > end - position) {
        throw PageBytes.truncated();
      }
      position += length;
    }
    offsets[count] = position;
  }

  private void findFixed(int start, int count) {
    boolean uuid = column.reading() == Reading.UUID;
    int first = uuid ? 0 : start;
    int length = uuid ? UUID_CHARACTERS : column.valueBytes();
    if (uuid) {
      data = spellUuids(data, start, count);
    }
    for (int index = 0; index <= count; index++) {
      offsets[index] = first + index * length;
    }
  }

  private byte[] spellUuids(byte[] source, int start, int count) {
    byte[] text = PageBytes.allocate(buffer, (long) count * UUID_CHARACTERS);
    for (int index = 0; index < count; index++) {
      int from = start + index * column.valueBytes();
      long high = Long.reverseBytes(Bytes.word(source, from));
      long low = Long.reverseBytes(Bytes.word(source, from + Long.BYTES));
      byte[] spelled = new UUID(high, low).toString().getBytes(StandardCharsets.US_ASCII);
      System.arraycopy(spelled, 0, text, index * UUID_CHARACTERS, UUID_CHARACTERS);
    }
    return text;
  }

  private void checkText(int count) {
    finding =
        column.field().type().equals(Type.STRING)
            ? Utf8Check.inspect(data, offsets, prefixBytes, count)
            : Utf8Check.Finding.WELL_FORMED;
  }
}
