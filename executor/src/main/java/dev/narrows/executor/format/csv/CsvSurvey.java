package dev.narrows.executor.format.csv;

import com.google.common.collect.Streams;
import dev.narrows.executor.format.text.GivenTypes;
import dev.narrows.executor.format.text.Piece;
import dev.narrows.executor.format.text.Spelling;
import dev.narrows.executor.format.text.Spelling.DateOrder;
import dev.narrows.executor.format.text.Spelling.DecimalMark;
import dev.narrows.executor.format.text.Spread;
import dev.narrows.executor.format.text.Survey;
import dev.narrows.executor.format.text.TextContents;
import dev.narrows.executor.format.text.TextTable;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks every row of a file, and finds the type of each column. */
final class CsvSurvey implements Survey.Grammar<CsvSurvey.Findings> {
  /** How one column is read. */
  record Column(Field field, Spelling spelling) {}

  private final Layout layout;
  private final CsvOptions options;
  private final List<ColumnEvidence> whole;
  private final List<TextContents.Surveyed> pieces = new ArrayList<>();

  CsvSurvey(Layout layout, CsvOptions options) {
    this.layout = layout;
    this.options = options;
    whole = Stream.generate(ColumnEvidence::new).limit(layout.names().size()).toList();
  }

  @Override
  public int lastBoundary(byte[] text, int length) {
    return layout.dialect().lastBoundary(text, length);
  }

  @Override
  public Findings examine(byte[] text, Piece piece) {
    Findings findings = new Findings(layout, options);
    findings.rows = findings.parse(text, piece.length());
    return findings;
  }

  void add(Piece piece, Findings findings) {
    for (int column = 0; column < whole.size(); column++) {
      whole.get(column).merge(findings.columns[column]);
    }
    List<Spread> spreads = Stream.of(findings.columns).map(ColumnEvidence::spread).toList();
    pieces.add(new TextContents.Surveyed(piece, findings.rows, spreads));
  }

  List<TextContents.Surveyed> pieces() {
    return pieces;
  }

  List<Column> columns() {
    int width = whole.size();
    // A separator at the end of each line makes no column.
    while (width > layout.namedWidth() && !whole.get(width - 1).hasValues()) {
      width--;
    }
    Spelling given = options.spelling();
    Spelling ofFile = ofFile();
    List<Spelling> spellings =
        whole.stream().map(column -> column.spelling(given, ofFile)).toList();
    List<Field> found = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      Type type =
          options.isAllText() ? Type.STRING : whole.get(column).type(spellings.get(column), given);
      found.add(new Field(layout.names().get(column), type));
    }
    List<Field> fields =
        GivenTypes.applied(
            options.columns().isEmpty() ? found : options.columns(), options.types());
    return Streams.zip(fields.stream(), spellings.stream(), Column::new).toList();
  }

  TextTable.Notes notes(List<Column> columns) {
    Set<DecimalMark> marks = proven(Spelling::mark);
    boolean isAssumed = marks.isEmpty() && options.spelling().mark() == null;
    List<String> assumed = new ArrayList<>();
    for (int place = 0; place < columns.size(); place++) {
      if (isAssumed && whole.get(place).dependsOnMark()) {
        assumed.add(columns.get(place).field().name());
      }
    }
    return new TextTable.Notes(options.types(), marks.contains(DecimalMark.COMMA), assumed);
  }

  /** What its columns prove, unless they disagree. */
  private Spelling ofFile() {
    Set<DecimalMark> marks = proven(Spelling::mark);
    Set<DateOrder> orders = proven(Spelling::order);
    // Those who write a decimal comma separate fields with a semicolon.
    if (marks.isEmpty() && layout.dialect().separator() != ';') {
      marks = Set.of(DecimalMark.POINT);
    }
    return new Spelling(
        marks.size() == 1 ? marks.iterator().next() : null,
        orders.size() == 1 ? orders.iterator().next() : null);
  }

  private <T> Set<T> proven(Function<Spelling, @Nullable T> choice) {
    Set<T> choices = new HashSet<>();
    whole.forEach(
        column -> Optional.ofNullable(choice.apply(column.proven())).ifPresent(choices::add));
    return choices;
  }

  /** The evidence of one piece. */
  static final class Findings extends RowHandler {
    private final ColumnEvidence[] columns;
    private int rows;

    private Findings(Layout layout, CsvOptions options) {
      super(layout, options);
      columns = new ColumnEvidence[layout.names().size()];
      Arrays.setAll(columns, _ -> new ColumnEvidence());
    }

    @Override
    void value(int column, char[] text, int from, int to) {
      columns[column].add(text, from, to);
    }

    @Override
    void nullValue(int column) {}
  }
}
