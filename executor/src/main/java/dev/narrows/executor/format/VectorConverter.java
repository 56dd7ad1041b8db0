package dev.narrows.executor.format;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.Ascii;
import dev.narrows.executor.simd.ByteRanges;
import dev.narrows.executor.simd.PackedIntegers;
import dev.narrows.executor.type.FieldMatching;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.WideVector;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns vectors of a stored type into columns of a wanted one, as {@link ColumnRequest} says. */
public final class VectorConverter {
  /** A part of the wanted type, and its place in the stored one, or -1. */
  private record Part(int place, VectorConverter converter) {}

  private final Type wanted;
  private final TypeWidener widener;
  private final List<Part> parts = new ArrayList<>();
  private final VectorBuffer flattened;
  private final VectorBuffer values;
  private final VectorBuffer highs;
  private final VectorBuffer words;
  private final StringCoder coder;

  /** Fails with {@code SCHEMA_MISMATCH} unless the types suit. The name is for errors. */
  public VectorConverter(Type stored, Type wanted, String name, MemoryBudget memory) {
    if (!suits(stored, wanted)) {
      throw new QueryException(
          ErrorCode.SCHEMA_MISMATCH,
          "it has %s as %s, which cannot be read as %s".formatted(name, stored, wanted));
    }
    this.wanted = wanted;
    widener = new TypeWidener(stored, wanted, name, memory);
    flattened = new VectorBuffer(memory);
    values = new VectorBuffer(memory);
    highs = new VectorBuffer(memory);
    words = new VectorBuffer(memory);
    coder = new StringCoder(memory);
    if (stored instanceof Type.Nested own && wanted instanceof Type.Nested nested) {
      int[] places = places(own, nested);
      for (Type child : nested.children()) {
        int place = places[parts.size()];
        Type source = place < 0 ? child : own.children().get(place);
        parts.add(new Part(place, new VectorConverter(source, child, name, memory)));
      }
    }
  }

  public static boolean suits(Type stored, Type wanted) {
    if (!(stored instanceof Type.Nested own && wanted instanceof Type.Nested nested)) {
      return TypeWidener.widens(stored, wanted);
    }
    if (own.getClass() != nested.getClass()) {
      return false;
    }
    int[] places = places(own, nested);
    return IntStream.range(0, places.length)
        .filter(part -> places[part] >= 0)
        .allMatch(part -> suits(own.children().get(places[part]), nested.children().get(part)));
  }

  /** The column is valid until the next call. */
  public DecodedColumn convert(Vector vector, int rows) {
    FlatVector flat = vector.flatten(rows, flattened);
    Presence presence = presence(flat.nulls(), rows);
    return switch (flat) {
      case LongVector longs -> widener.widen(integers(longs.values(), presence, values));
      case WideVector wide ->
          widener.widen(
              WideColumn.of(
                  integers(wide.highs(), presence, highs),
                  integers(wide.lows(), presence, values)));
      case DoubleVector doubles ->
          new DoubleColumn(lanes(MemorySegment.ofArray(doubles.values()), rows, values), presence);
      case BytesVector strings ->
          coder.encode(strings, presence).orElseGet(() -> strings(strings, presence));
      case ListVector lists -> lists(lists, presence);
      case StructVector structs ->
          new StructColumn(
              parts.stream().map(part -> member(structs, part, rows)).toList(), presence);
    };
  }

  private static int[] places(Type.Nested stored, Type.Nested wanted) {
    return stored instanceof Type.Struct own && wanted instanceof Type.Struct struct
        ? FieldMatching.match(struct.fields(), own.fields())
        : new int[] {0};
  }

  private static DecodedColumn member(StructVector structs, Part part, int rows) {
    VectorConverter converter = part.converter();
    return part.place() < 0
        ? NullColumn.of(converter.wanted, rows, converter.words)
        : converter.convert(structs.fields()[part.place()], rows);
  }

  private Presence presence(boolean @Nullable [] nulls, int rows) {
    if (nulls == null) {
      return new Presence(rows, null);
    }
    int wordCount = Presence.wordCount(rows) + 1;
    long[] bits = words.longs(wordCount);
    Arrays.fill(bits, 0, wordCount, 0);
    for (int row = 0; row < rows; row++) {
      bits[row >>> 6] |= (nulls[row] ? 0L : 1L) << row;
    }
    Presence presence = new Presence(rows, bits);
    return presence.valueCount() == rows ? new Presence(rows, null) : presence;
  }

  private static PackedIntegers lanes(MemorySegment source, int rows, VectorBuffer buffer) {
    byte[] data = buffer.bytes(PackedIntegers.paddedBytes(rows, Long.BYTES));
    MemorySegment.copy(source, 0, MemorySegment.ofArray(data), 0, (long) rows * Long.BYTES);
    return new PackedIntegers(data, 0, Long.BYTES, 0);
  }

  private static IntegerColumn integers(long[] source, Presence presence, VectorBuffer buffer) {
    int rows = presence.rowCount();
    PackedIntegers lanes = lanes(MemorySegment.ofArray(source), rows, buffer);
    if (presence.words() != null) {
      // The slots of NULLs count towards the bounds.
      long neighbour =
          IntStream.range(0, rows)
              .filter(row -> !presence.isNull(row))
              .mapToLong(row -> source[row])
              .findFirst()
              .orElse(0);
      for (int row = 0; row < rows; row++) {
        neighbour = presence.isNull(row) ? neighbour : source[row];
        lanes.setLong(row, neighbour);
      }
    }
    return IntegerColumn.of(lanes, presence, buffer);
  }

  private StringColumn strings(BytesVector strings, Presence presence) {
    int rows = presence.rowCount();
    int[] offsets = values.starts(rows + 1);
    long end = 0;
    for (int row = 0; row < rows; row++) {
      offsets[row] = (int) end;
      end += strings.isNull(row) ? 0 : strings.lengths()[row];
    }
    byte[] data = values.bytes(end + Integer.BYTES);
    offsets[rows] = (int) end;
    for (int row = 0; row < rows; row++) {
      int length = offsets[row + 1] - offsets[row];
      if (length > 0) {
        ByteRanges.copy(strings.data(), strings.starts()[row], data, offsets[row], length);
      }
    }
    return new StringColumn(data, offsets, 0, Ascii.skip(data, 0, (int) end) == end, presence);
  }

  private ListColumn lists(ListVector lists, Presence presence) {
    int rows = presence.rowCount();
    int[] offsets = values.starts(rows + 1);
    offsets[0] = 0;
    for (int row = 0; row < rows; row++) {
      offsets[row + 1] = offsets[row] + lists.length(row);
    }
    Vector elements = lists.elements().gather(lists.elementPositions(0, rows, values), highs);
    return new ListColumn(
        offsets, parts.getFirst().converter().convert(elements, offsets[rows]), presence);
  }
}
