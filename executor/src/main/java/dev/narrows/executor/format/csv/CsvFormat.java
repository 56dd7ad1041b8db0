package dev.narrows.executor.format.csv;

import com.google.common.collect.Lists;
import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.format.FileContents;
import dev.narrows.executor.format.FileFormat;
import dev.narrows.executor.format.text.MalformedText;
import dev.narrows.executor.format.text.Survey;
import dev.narrows.executor.format.text.TextContents;
import dev.narrows.executor.format.text.TextFile;
import dev.narrows.executor.plan.FileOptions;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Text with a separator between its fields.
 *
 * @param preferredSeparator what settles a tie between separators
 */
public record CsvFormat(List<String> extensions, @Nullable Character preferredSeparator)
    implements FileFormat {
  public static final CsvFormat CSV = new CsvFormat(TextFile.withCompressed(".csv"), null);
  public static final CsvFormat TSV = new CsvFormat(TextFile.withCompressed(".tsv", ".tab"), '\t');

  @Override
  public String name() {
    return "csv";
  }

  @Override
  public List<String> options() {
    return CsvOptions.NAMES;
  }

  /** Any text would pass. */
  @Override
  public boolean recognizes(ByteSource file) {
    return false;
  }

  @Override
  public FileContents open(ByteSource file, FileOptions given) throws IOException {
    CsvOptions options = CsvOptions.of(given);
    TextFile text = TextFile.of(file, given);
    Layout layout = findLayout(text, file, options);
    CsvSurvey survey = new CsvSurvey(layout, options);
    new Survey<>(text, file, survey, survey::add).run(layout.firstRecord());
    List<CsvSurvey.Column> columns = survey.columns();
    return new TextContents(
        text,
        Lists.transform(columns, CsvSurvey.Column::field),
        survey.pieces(),
        survey.notes(columns),
        (types, memory) -> new CsvParser(layout, options, columns, types, memory));
  }

  private Layout findLayout(TextFile text, ByteSource file, CsvOptions options) throws IOException {
    try {
      return Layout.find(text.head(file, Layout.HEAD_BYTES), options, preferredSeparator);
    } catch (MalformedText fault) {
      throw text.locate(fault, 0, file);
    }
  }
}
