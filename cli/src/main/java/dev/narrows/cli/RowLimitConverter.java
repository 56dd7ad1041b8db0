package dev.narrows.cli;

import com.google.common.primitives.Longs;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the most rows that a screen is to show. */
final class RowLimitConverter implements ITypeConverter<Long> {
  @Override
  public Long convert(String text) {
    Long rows = text.equalsIgnoreCase("all") ? Long.valueOf(CountedRows.ALL) : Longs.tryParse(text);
    if (rows == null || rows < 1) {
      throw new TypeConversionException("'" + text + "' is neither a number above 0 nor 'all'");
    }
    return rows;
  }
}
