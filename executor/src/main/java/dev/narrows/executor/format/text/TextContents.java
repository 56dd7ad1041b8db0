package dev.narrows.executor.format.text;

import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.format.ColumnReader;
import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.ColumnSummary;
import dev.narrows.executor.format.Footprint;
import dev.narrows.executor.format.ReaderGroup;
import dev.narrows.executor.format.Slice;
import dev.narrows.executor.format.VectorContents;
import dev.narrows.executor.format.VectorConverter;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.VectorBuffer;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A text file that has been surveyed. Each piece that has rows is a slice. */
public final class TextContents extends VectorContents {
  /** The type of a member that is always null. No other is ever found to be an integer. */
  public static final Type UNKNOWN = Type.INTEGER;

  /** Parses pieces, for one worker. */
  public interface Parser {
    /** A vector for each of its fields, valid until the next call. Throws {@link MalformedText}. */
    Map<Integer, FlatVector> parse(byte[] text, Piece piece);
  }

  /** Makes the parser of some fields, by their places, into the given types. */
  public interface Parsers {
    Parser of(Map<Integer, Type> fields, MemoryBudget memory);
  }

  /**
   * What the survey found in one piece.
   *
   * @param columns by the places of their fields. The fields after them have no values.
   */
  public record Surveyed(Piece piece, int rows, List<Spread> columns) {}

  private final TextFile text;
  private final List<Field> fields;
  private final List<Surveyed> pieces;
  private final List<Slice> slices;
  private final TextTable.Notes notes;
  private final Parsers parsers;
  private final PieceStreams streams;

  public TextContents(
      TextFile text,
      List<Field> fields,
      List<Surveyed> pieces,
      TextTable.Notes notes,
      Parsers parsers) {
    this.notes = notes;
    this.text = text;
    this.fields = List.copyOf(fields);
    this.pieces = pieces.stream().filter(piece -> piece.rows() > 0).toList();
    this.parsers = parsers;
    slices = this.pieces.stream().map(piece -> new Slice(0, piece.rows())).toList();
    streams = new PieceStreams(text, Lists.transform(this.pieces, Surveyed::piece));
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public List<Slice> slices() {
    return slices;
  }

  @Override
  public long position(int slice) {
    return text.isSeekable() ? piece(slice).start() : 0;
  }

  @Override
  public boolean isSampled(int slice) {
    return slice == 0 || (text.isSeekable() && piece(slice).isSmall());
  }

  @Override
  public boolean suits(ColumnRequest request) {
    Type wanted = wantedType(request);
    return VectorConverter.suits(ParsedTypes.of(storedType(request), wanted), wanted);
  }

  @Override
  public ColumnSummary summary(int slice, ColumnRequest request) {
    List<Spread> columns = pieces.get(slice).columns();
    int field = request.path().field();
    Spread spread = field < columns.size() ? columns.get(field) : Spread.NO_VALUES;
    return request.type().equals(storedType(request)) && request.path().members().isEmpty()
        ? spread.summary(request.type())
        : ColumnSummary.unbounded(true, spread.hasValues());
  }

  @Override
  public Footprint footprint(int slice, ColumnRequest request) {
    int length = piece(slice).length();
    double stored = (double) length / slices.get(slice).rowCount() / fields.size();
    return new Footprint(Long.BYTES + stored, 2L * length, stored);
  }

  @Override
  public List<Range<Long>> extents(int slice, ColumnRequest request) {
    return List.of();
  }

  @Override
  public ReaderGroup newReaders(List<ColumnRequest> together, MemoryBudget memory) {
    return new Pass(together, memory);
  }

  TextTable.Notes notes() {
    return notes;
  }

  private Piece piece(int slice) {
    return pieces.get(slice).piece();
  }

  /** Parses a slice once, for all the columns. */
  private final class Pass implements ReaderGroup {
    private final Map<Integer, Type> types = new HashMap<>();
    private final Parser parser;
    private final VectorBuffer buffer;
    private Map<Integer, FlatVector> vectors = Map.of();
    private int parsedSlice = -1;

    Pass(List<ColumnRequest> requests, MemoryBudget memory) {
      for (ColumnRequest request : requests) {
        int field = request.path().field();
        types.merge(
            field, ParsedTypes.of(storedType(request), wantedType(request)), ParsedTypes::union);
      }
      parser = parsers.of(types, memory);
      buffer = new VectorBuffer(memory);
      streams.addUser();
    }

    @Override
    public ColumnReader newReader(ColumnRequest request, MemoryBudget memory) {
      int field = request.path().field();
      return readerOver(
          (slice, file) -> Objects.requireNonNull(parse(slice, file).get(field)),
          Objects.requireNonNull(types.get(field)),
          request,
          memory);
    }

    @Override
    public void close() {
      streams.removeUser();
    }

    private Map<Integer, FlatVector> parse(int slice, ByteSource file) throws IOException {
      if (slice != parsedSlice) {
        parsedSlice = -1;
        Piece piece = piece(slice);
        byte[] bytes = buffer.bytes(piece.length());
        if (text.isSeekable()) {
          file.expect(piece.start(), piece.length());
          file.read(piece.start(), MemorySegment.ofArray(bytes).asSlice(0, piece.length()));
        } else {
          streams.read(slice, file, bytes);
        }
        try {
          vectors = parser.parse(bytes, piece);
        } catch (MalformedText fault) {
          throw text.locate(fault, piece.start(), file);
        }
        parsedSlice = slice;
      }
      return vectors;
    }
  }
}
