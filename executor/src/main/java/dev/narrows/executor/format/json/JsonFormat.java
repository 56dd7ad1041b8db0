package dev.narrows.executor.format.json;

import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.format.FileContents;
import dev.narrows.executor.format.FileFormat;
import dev.narrows.executor.format.text.GivenTypes;
import dev.narrows.executor.format.text.Piece;
import dev.narrows.executor.format.text.Spread;
import dev.narrows.executor.format.text.Survey;
import dev.narrows.executor.format.text.TextContents;
import dev.narrows.executor.format.text.TextFile;
import dev.narrows.executor.format.text.TextTable;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.FileOptions;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Text with a JSON object for each row. */
public final class JsonFormat implements FileFormat {
  private static final int HEAD_BYTES = 1 << 20;

  private record Findings(int rows, ValueEvidence records) {}

  @Override
  public String name() {
    return "json";
  }

  @Override
  public List<String> extensions() {
    return TextFile.withCompressed(".json", ".jsonl", ".ndjson");
  }

  @Override
  public List<String> options() {
    return List.of(TextFile.ENCODING, GivenTypes.TYPES + ".");
  }

  @Override
  public boolean recognizes(ByteSource file) {
    return false;
  }

  @Override
  public FileContents open(ByteSource file, FileOptions options) throws IOException {
    List<Field> given = GivenTypes.of(options, GivenTypes.TYPES);
    TextFile text = TextFile.of(file, options);
    byte[] head = text.head(file, HEAD_BYTES);
    int first = Framing.afterSpace(head, TextFile.afterByteOrderMark(head), head.length);
    Framing framing = Framing.of(head, first);
    ValueEvidence whole = new ValueEvidence(true);
    List<TextContents.Surveyed> pieces = new ArrayList<>();
    BiConsumer<Piece, Findings> receiver =
        (piece, findings) -> {
          whole.merge(findings.records());
          List<Spread> spreads = findings.records().spreadsOf(whole);
          pieces.add(new TextContents.Surveyed(piece, findings.rows(), spreads));
        };
    new Survey<>(text, file, new Grammar(framing), receiver)
        .run(framing == Framing.ARRAY ? first + 1 : first);
    List<Field> fields = GivenTypes.applied(whole.columns(), given);
    return new TextContents(
        text,
        fields,
        pieces,
        new TextTable.Notes(given, false, List.of()),
        (types, memory) -> newParser(framing, fields, types, memory));
  }

  private static TextContents.Parser newParser(
      Framing framing, List<Field> fields, Map<Integer, Type> types, MemoryBudget memory) {
    List<Integer> places = List.copyOf(types.keySet());
    List<Field> wanted = new ArrayList<>();
    types.forEach((place, type) -> wanted.add(new Field(fields.get(place).name(), type)));
    ValueBuilder.Structs records = new ValueBuilder.Structs(wanted, memory);
    return (text, piece) -> {
      records.clear();
      framing.parse(text, piece, records::add);
      Vector[] columns = records.build().fields();
      Map<Integer, FlatVector> vectors = new HashMap<>();
      places.forEach(place -> vectors.put(place, (FlatVector) columns[vectors.size()]));
      return vectors;
    };
  }

  private record Grammar(Framing framing) implements Survey.Grammar<Findings> {
    @Override
    public int lastBoundary(byte[] text, int length) {
      return framing.lastBoundary(text, length);
    }

    @Override
    public Findings examine(byte[] text, Piece piece) {
      ValueEvidence records = new ValueEvidence(true);
      return new Findings(framing.parse(text, piece, records::add), records);
    }
  }
}
