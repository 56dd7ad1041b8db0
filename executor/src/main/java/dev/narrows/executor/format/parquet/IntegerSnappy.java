package dev.narrows.executor.format.parquet;

import dev.narrows.executor.vector.Bytes;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/**
 * Decompresses any Snappy block, but is made for pages of small 64-bit integers and of INT96.
 *
 * <p>Snappy turns each of those into a literal of a few bytes and a short copy. A general decoder
 * takes two dependent steps for that. This one finds both elements in a single load, which makes it
 * about twice as fast on such pages. On text it is slower.
 */
final class IntegerSnappy {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  // The two lowest bits of an element's first byte, its tag, give its kind.
  private static final int KIND = 3;
  private static final int LITERAL = 0;
  private static final int NEAR_COPY = 1;
  private static final int COPY = 2;

  /** The bits that are clear in the tag of a literal of up to four bytes. */
  private static final int SHORT_LITERAL = 0xF3;

  /** The same for a literal of up to four words. */
  private static final int MEDIUM_LITERAL = 0x83;

  // An INT96 leaves a literal of three to ten bytes, depending on its precision and on its day.
  private static final int SHORTEST_TIMESTAMP = 3;
  private static final int TIMESTAMP_TAG = (SHORTEST_TIMESTAMP - 1) << 2;
  private static final int TIMESTAMP_LENGTHS = 7 << 2;

  /** The longest literal whose tag holds its length. */
  private static final int MAX_INLINE_LENGTH = 60;

  private static final int MAX_COPY_LENGTH = 64;

  // What the tag of a copy tells, packed so that one load fetches it. It is zero for other tags.
  private static final int[] COPIES =
      IntStream.range(0, 256).map(IntegerSnappy::describe).toArray();
  private static final int LENGTH = 0xFF;
  private static final int HIGH_DISTANCE = 0x700;
  private static final int DISTANCE_MASK_SHIFT = 16;

  private final PageBytes input;
  private final byte[] output;
  private final int start;
  private final int end;
  private int written;

  private IntegerSnappy(PageBytes input, byte[] output, int start, int end) {
    this.input = input;
    this.output = output;
    this.start = start;
    this.end = end;
    written = start;
  }

  /**
   * Fills exactly the given range, or fails. It may overwrite the page padding after that.
   *
   * @param expectsTimestamps whether the page is of INT96, which affects only the speed
   */
  static void decompress(
      PageBytes input, boolean expectsTimestamps, byte[] output, int start, int end)
      throws IOException {
    if (input.readVarint() != end - start) {
      throw damaged();
    }
    IntegerSnappy decoder = new IntegerSnappy(input, output, start, end);
    while (input.remaining() > 0) {
      decoder.decodeElement();
      input.take(decoder.decodePairs(expectsTimestamps) - input.position());
    }
    if (decoder.written != end) {
      throw damaged();
    }
  }

  /** Decodes for as long as the elements are of the usual kinds, and tells where it stopped. */
  private int decodePairs(boolean expectsTimestamps) {
    byte[] source = input.data();
    byte[] target = output;
    int from = input.position();
    int lastWord = from + input.remaining() - Long.BYTES;
    int lastLiteral = lastWord - 4 * Long.BYTES;
    int to = written;
    while (from < lastWord && to < end) {
      long word = (long) WORDS.get(source, from);
      int element = (int) word;
      int kind;
      // Four times the bytes that a literal has beyond the shortest of a timestamp.
      int excess = (element & 0xFF) - TIMESTAMP_TAG;
      if (expectsTimestamps && (excess & ~TIMESTAMP_LENGTHS) == 0 && from < lastLiteral) {
        int length = (excess >> 2) + SHORTEST_TIMESTAMP;
        // The next tag is in this word whatever the length, so its load need not wait for that.
        long nextTags = (long) WORDS.get(source, from + 1 + SHORTEST_TIMESTAMP);
        kind = (int) (nextTags >>> (2 * excess)) & KIND;
        copyTwoWords(source, from + 1, target, to);
        to += length;
        from += length + 1;
        element = (int) (long) WORDS.get(source, from);
      } else if ((element & SHORT_LITERAL) == 0) {
        int lengthBits = element & 0xC;
        int length = (lengthBits >> 2) + 1;
        WORDS.set(target, to, word >>> Byte.SIZE);
        to += length;
        from += length + 1;
        // This shift is 8 * (length + 1), in fewer of the steps that the next load waits for.
        element = (int) (word >>> (2 * lengthBits + 16));
        kind = element & KIND;
      } else if ((element & MEDIUM_LITERAL) == 0 && from < lastLiteral) {
        int length = ((element & 0xFF) >> 2) + 1;
        copyTwoWords(source, from + 1, target, to);
        copyTwoWords(source, from + 1 + 2 * Long.BYTES, target, to + 2 * Long.BYTES);
        to += length;
        from += length + 1;
        element = (int) (long) WORDS.get(source, from);
        kind = element & KIND;
      } else {
        kind = element & KIND;
      }
      int copy = COPIES[element & 0xFF];
      int distance =
          ((element >>> Byte.SIZE) & (copy >>> DISTANCE_MASK_SHIFT)) | (copy & HIGH_DISTANCE);
      if (distance < Long.BYTES || distance > to - start) {
        break;
      }
      from += kind + 1;
      int length = copy & LENGTH;
      long first = (long) WORDS.get(target, to - distance);
      WORDS.set(target, to, first);
      if (length > Long.BYTES) {
        if (distance == Long.BYTES) {
          repeatWord(target, to, first);
        } else {
          copyWords(target, to + Long.BYTES, to + length, distance);
        }
      }
      to += length;
    }
    written = to;
    return from;
  }

  private void decodeElement() throws IOException {
    int tag = input.readByte();
    int length = (tag >> 2) + 1;
    switch (tag & KIND) {
      case LITERAL ->
          literal(
              length <= MAX_INLINE_LENGTH ? length : readNumber(length - MAX_INLINE_LENGTH) + 1);
      case NEAR_COPY -> copy(COPIES[tag] & LENGTH, (COPIES[tag] & HIGH_DISTANCE) | readNumber(1));
      case COPY -> copy(length, readNumber(Short.BYTES));
      default -> copy(length, readNumber(Integer.BYTES));
    }
  }

  private void literal(long length) throws IOException {
    if (length > end - written) {
      throw damaged();
    }
    System.arraycopy(input.data(), input.take(length), output, written, (int) length);
    written += (int) length;
  }

  private void copy(int length, long distance) throws IOException {
    if (length > end - written || distance == 0 || distance > written - start) {
      throw damaged();
    }
    for (int index = written; index < written + Long.BYTES; index++) {
      output[index] = output[index - (int) distance];
    }
    // What a near copy repeats now also lies a whole word or more back.
    int period = (int) distance * Math.ceilDiv(Long.BYTES, (int) distance);
    copyWords(output, written + Long.BYTES, written + length, period);
    written += length;
  }

  private long readNumber(int bytes) throws IOException {
    return Bytes.word(input.data(), input.take(bytes), bytes);
  }

  /** Runs of one value vary in length, so writing the longest one beats a mispredicted loop. */
  private static void repeatWord(byte[] data, int from, long word) {
    for (int index = Long.BYTES; index < MAX_COPY_LENGTH; index += Long.BYTES) {
      WORDS.set(data, from + index, word);
    }
  }

  private static void copyTwoWords(byte[] source, int from, byte[] target, int to) {
    WORDS.set(target, to, (long) WORDS.get(source, from));
    WORDS.set(target, to + Long.BYTES, (long) WORDS.get(source, from + Long.BYTES));
  }

  private static void copyWords(byte[] data, int from, int to, int distance) {
    for (int index = from; index < to; index += Long.BYTES) {
      WORDS.set(data, index, (long) WORDS.get(data, index - distance));
    }
  }

  private static int describe(int tag) {
    return switch (tag & KIND) {
      case NEAR_COPY ->
          (0xFF << DISTANCE_MASK_SHIFT) | (tag >> 5 << Byte.SIZE) | (4 + ((tag >> 2) & 7));
      case COPY -> (0xFFFF << DISTANCE_MASK_SHIFT) | ((tag >> 2) + 1);
      default -> 0;
    };
  }

  private static IOException damaged() {
    return new IOException("a page cannot be decompressed");
  }
}
