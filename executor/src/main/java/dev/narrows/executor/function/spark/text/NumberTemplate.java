package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.type.Value;
import java.util.Locale;

/**
 * The format of to_number and to_char, such as {@code S$9,990.99}. It is a constant that Spark has
 * checked, so its symbols come in a sensible order.
 *
 * @param symbols each is a digit 9 or 0, a comma, a point, {@code $}, {@code S}, {@code M} for MI,
 *     or one of the two angle brackets for PR. A run of digits is spelled with its first
 */
record NumberTemplate(String symbols, int wholeDigits, int fractionDigits) {
  static NumberTemplate of(KernelContext context) {
    if (!(context.literals().get(1).orElse(Value.NULL) instanceof Value.OfBytes format)) {
      throw QueryException.unsupported("A number format that is not constant");
    }
    String text = format.text().toUpperCase(Locale.ROOT);
    StringBuilder symbols = new StringBuilder(text.endsWith("PR") ? "<" : "");
    String spelled = text.replace("PR", ">").replace("MI", "M").replace('G', ',').replace('D', '.');
    int whole = 0;
    int fraction = 0;
    char last = ' ';
    for (int index = 0; index < spelled.length(); index++) {
      char symbol = spelled.charAt(index);
      boolean isFraction = spelled.lastIndexOf('.', index) >= 0;
      if (isDigit(symbol)) {
        symbol = isFraction ? '9' : isDigit(last) ? last : symbol;
        whole += isFraction ? 0 : 1;
        fraction += isFraction ? 1 : 0;
      } else if ("$SM>,.".indexOf(symbol) < 0) {
        throw new QueryException(
            ErrorCode.INVALID_VALUE, "A number format has the symbol " + symbol);
      }
      symbols.append(symbol);
      last = symbol;
    }
    return new NumberTemplate(symbols.toString(), whole, fraction);
  }

  static boolean isDigit(int symbol) {
    return symbol == '0' || symbol == '9';
  }

  /** Where the digits and commas that start here end. */
  int endOfDigits(int index) {
    int end = index;
    while (end < symbols.length() && (isDigit(symbols.charAt(end)) || symbols.charAt(end) == ',')) {
      end++;
    }
    return end;
  }
}
