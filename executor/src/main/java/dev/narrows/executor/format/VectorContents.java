package dev.narrows.executor.format;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.VectorBuffer;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file whose library, or whose decoder, gives a field's values as a vector. Following members,
 * widening and the forms that the scan filters and caches are the same for all such formats.
 */
public abstract class VectorContents implements FileContents {
  /** One worker's decoder of one field. */
  public interface FieldDecoder {
    /** The whole slice. It is valid until the next call. */
    FlatVector decode(int slice, ByteSource file) throws IOException;
  }

  @Override
  public Object shape() {
    return fields();
  }

  @Override
  public boolean suits(ColumnRequest request) {
    return VectorConverter.suits(storedType(request), wantedType(request));
  }

  protected final Type storedType(ColumnRequest request) {
    return fields().get(request.path().field()).type();
  }

  /** The request as the type of its whole field: structs with only the members on its path. */
  protected static Type wantedType(ColumnRequest request) {
    Type type = request.type();
    for (String member : request.path().members().reversed()) {
      type = new Type.Struct(List.of(new Field(member, type)));
    }
    return type;
  }

  /** The decoder gives vectors of the stored type. */
  protected final ColumnReader readerOver(
      FieldDecoder decoder, Type stored, ColumnRequest request, MemoryBudget memory) {
    String name = fields().get(request.path().field()).name();
    VectorConverter converter = new VectorConverter(stored, wantedType(request), name, memory);
    return new WindowReader(decoder, converter, request.path().members().size(), memory);
  }

  /** Keeps the last slice, since the scan may ask for several windows of it. */
  private static final class WindowReader implements ColumnReader {
    private final FieldDecoder decoder;
    private final VectorConverter converter;
    private final int depth;
    private final VectorBuffer positions;
    private final VectorBuffer window;
    private @Nullable FlatVector whole;
    private int wholeSlice;

    WindowReader(FieldDecoder decoder, VectorConverter converter, int depth, MemoryBudget memory) {
      this.decoder = decoder;
      this.converter = converter;
      this.depth = depth;
      positions = new VectorBuffer(memory);
      window = new VectorBuffer(memory);
    }

    @Override
    public DecodedColumn read(int slice, int firstRow, int rowCount, ByteSource file)
        throws IOException {
      if (whole == null || wholeSlice != slice) {
        whole = decoder.decode(slice, file);
        wholeSlice = slice;
      }
      FlatVector rows = firstRow == 0 ? whole : whole.gather(range(firstRow, rowCount), window);
      DecodedColumn column = converter.convert(rows, rowCount);
      for (int level = 0; level < depth; level++) {
        column = ((StructColumn) column).fields().getFirst();
      }
      return column;
    }

    private Selection range(int first, int count) {
      int[] rows = positions.codes(count);
      for (int row = 0; row < count; row++) {
        rows[row] = first + row;
      }
      return Selection.ascending(rows, count);
    }
  }
}
