package dev.narrows.executor.format.csv;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.text.GivenTypes;
import dev.narrows.executor.format.text.Spelling;
import dev.narrows.executor.format.text.Spelling.DateOrder;
import dev.narrows.executor.format.text.Spelling.DecimalMark;
import dev.narrows.executor.format.text.TextFile;
import dev.narrows.executor.plan.FileOptions;
import dev.narrows.executor.type.Field;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of a CSV file. Null leaves it to be found out.
 *
 * @param nullText null if an empty field is NULL
 * @param columns the names and types of all columns, or none
 */
record CsvOptions(
    @Nullable Character separator,
    char quote,
    @Nullable Boolean hasHeader,
    @Nullable Integer skippedLines,
    @Nullable String nullText,
    boolean padsRows,
    boolean keepsEmptyRows,
    boolean isAllText,
    Spelling spelling,
    List<Field> types,
    List<Field> columns) {
  static final List<String> NAMES =
      List.of(
          "delim",
          "sep",
          "quote",
          "header",
          "skip",
          "nullstr",
          "null_padding",
          "keep_empty_rows",
          "all_varchar",
          "decimal_separator",
          "date_order",
          TextFile.ENCODING,
          GivenTypes.TYPES + ".",
          "columns.");

  /** Neither this character nor its low byte is ever in UTF-8 text. */
  private static final char NO_QUOTE = '\uFFFF';

  static CsvOptions of(FileOptions options) {
    Optional<Character> separator = character(options, "delim").or(() -> character(options, "sep"));
    char quote =
        options.get("quote").filter(String::isEmpty).isPresent()
            ? NO_QUOTE
            : character(options, "quote").orElse('"');
    if (separator.equals(Optional.of(quote))) {
      throw new QueryException(ErrorCode.INVALID_VALUE, "The options delim and quote must differ");
    }
    return new CsvOptions(
        separator.orElse(null),
        quote,
        options.flag("header").orElse(null),
        options.count("skip").orElse(null),
        options.get("nullstr").orElse(null),
        options.flag("null_padding").orElse(false),
        options.flag("keep_empty_rows").orElse(false),
        options.flag("all_varchar").orElse(false),
        new Spelling(
            options
                .choice("decimal_separator", ".", ",")
                .map(mark -> mark.equals(".") ? DecimalMark.POINT : DecimalMark.COMMA)
                .orElse(null),
            options
                .choice("date_order", "dmy", "mdy")
                .map(order -> order.equals("dmy") ? DateOrder.DMY : DateOrder.MDY)
                .orElse(null)),
        GivenTypes.of(options, GivenTypes.TYPES),
        GivenTypes.of(options, "columns"));
  }

  private static Optional<Character> character(FileOptions options, String name) {
    Optional<String> text = options.get(name).map(given -> given.replace("\\t", "\t"));
    if (text.filter(given -> !given.matches("[\\p{ASCII}&&[^\\r\\n]]")).isPresent()) {
      throw options.invalidValue(name, "one ASCII character");
    }
    return text.map(given -> given.charAt(0));
  }
}
