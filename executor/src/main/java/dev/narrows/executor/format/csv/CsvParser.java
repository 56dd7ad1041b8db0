package dev.narrows.executor.format.csv;

import com.google.common.collect.Maps;
import dev.narrows.executor.format.text.CellBuilder;
import dev.narrows.executor.format.text.MalformedText;
import dev.narrows.executor.format.text.Piece;
import dev.narrows.executor.format.text.TextContents;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses pieces into vectors of some columns. */
final class CsvParser extends RowHandler implements TextContents.Parser {
  private final List<CsvSurvey.Column> columns;
  private final Map<Integer, Type> types;
  private final Map<Integer, CellBuilder> wanted = new HashMap<>();
  private final @Nullable CellBuilder[] builders;
  private final boolean[] isString;

  CsvParser(
      Layout layout,
      CsvOptions options,
      List<CsvSurvey.Column> columns,
      Map<Integer, Type> types,
      MemoryBudget memory) {
    super(layout, options);
    this.columns = columns;
    this.types = types;
    builders = new CellBuilder[layout.names().size()];
    isString = new boolean[builders.length];
    types.forEach(
        (column, type) -> {
          CellBuilder builder =
              CellBuilder.of(type, columns.get(column).spelling(), Cells.CHARSET, memory);
          wanted.put(column, builder);
          builders[column] = builder;
          isString[column] = type.equals(Type.STRING);
        });
  }

  @Override
  public Map<Integer, FlatVector> parse(byte[] text, Piece piece) {
    wanted.values().forEach(CellBuilder::clear);
    parse(text, piece.length());
    return Map.copyOf(Maps.transformValues(wanted, CellBuilder::build));
  }

  @Override
  void value(int column, char[] text, int from, int to) {
    CellBuilder builder = builders[column];
    if (builder == null) {
      return;
    }
    int start = isString[column] ? from : Cells.skipLeadingSpaces(text, from, to);
    int end = isString[column] ? to : Cells.skipTrailingSpaces(text, start, to);
    if (start == end && !isString[column]) {
      builder.addNull();
    } else if (!builder.add(text, start, end)) {
      throw misfit(column, Cells.decode(text, from, to));
    }
  }

  @Override
  void nullValue(int column) {
    CellBuilder builder = builders[column];
    if (builder != null) {
      builder.addNull();
    }
  }

  /** Only a type that the user has given can fail to fit. */
  private MalformedText misfit(int column, String value) {
    Type type = types.get(column);
    String option =
        Type.DATE.equals(type) || type instanceof Type.Timestamp
            ? "date_order"
            : "decimal_separator";
    return MalformedText.misfit(
        line(),
        value,
        columns.get(column).field().name(),
        "which cannot be read as %s. See the options types, nullstr and %s"
            .formatted(type, option));
  }
}
