package dev.narrows.executor.function.spark.text;

import static dev.narrows.executor.function.loop.Failures.ON_ERROR;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.generator.ScalarFunction;

/** The function to_number. */
final class NumberReader {
  private final NumberTemplate template;
  private final Wide value = new Wide();
  private final Wide digit = new Wide();
  private int offset;
  private int digits;
  private int fractionDigits;
  private boolean isNegative;
  private boolean isInBrackets;
  private boolean isPastPoint;

  private NumberReader(NumberTemplate template) {
    this.template = template;
  }

  static NumberReader of(KernelContext context) {
    return new NumberReader(NumberTemplate.of(context));
  }

  @ScalarFunction(value = "spark_to_number(string, string) -> decimal", options = ON_ERROR)
  static Wide read(Text text, Text unusedFormat, NumberReader reader, Failures failures) {
    if (!reader.matches(text)) {
      failures.mark(Failure.DOMAIN);
      return reader.value;
    }
    NumberTemplate template = reader.template;
    for (int place = reader.fractionDigits; place < template.fractionDigits(); place++) {
      reader.value.multiply(10);
    }
    // Without a point, the digits that the fraction allows are read as whole ones.
    if (reader.digits - reader.fractionDigits > template.wholeDigits()) {
      failures.mark(Failure.UNSETTLED);
    }
    return reader.isNegative ? reader.value.negate() : reader.value;
  }

  private boolean matches(Text text) {
    value.set(0);
    offset = text.start();
    digits = 0;
    fractionDigits = 0;
    isNegative = false;
    isInBrackets = false;
    isPastPoint = false;
    int index = 0;
    while (index < template.symbols().length()) {
      int end = template.endOfDigits(index);
      if (!(end > index
          ? readDigits(text, index, end)
          : readSymbol(text, template.symbols().charAt(index)))) {
        return false;
      }
      index = Math.max(end, index + 1);
    }
    return offset == text.end() && digits > 0 && !isInBrackets;
  }

  /** Only the currency sign must be there, unless the text has ended. */
  private boolean readSymbol(Text text, char symbol) {
    if (offset == text.end()) {
      return true;
    }
    byte next = text.data()[offset];
    boolean isPresent =
        switch (symbol) {
          case 'S' -> next == '+' || next == '-';
          case 'M' -> next == '-';
          default -> next == symbol;
        };
    if (!isPresent || (next == '>' && !isInBrackets)) {
      return !isPresent && symbol != '$';
    }
    offset++;
    isNegative ^= next == '-' || next == '>';
    isInBrackets ^= next == '<' || next == '>';
    isPastPoint |= next == '.';
    return true;
  }

  /** Reads digits, commas and white space, which these symbols must allow. */
  private boolean readDigits(Text text, int from, int to) {
    int start = offset;
    for (; offset < text.end(); offset = text.next(offset)) {
      int next = text.codePointAt(offset);
      if (Checksums.digitOf(next) >= 0) {
        value.multiply(10);
        value.add(digit.set(Checksums.digitOf(next)));
        digits++;
        fractionDigits += isPastPoint ? 1 : 0;
      } else if (next != ',' && !Character.isWhitespace(next)) {
        break;
      }
    }
    return fitsGroups(text, start, from, to);
  }

  /** Groups are paired from the right. One of zeros must be full, and one of nines may be short. */
  private boolean fitsGroups(Text text, int start, int from, int to) {
    String symbols = template.symbols();
    int end = offset;
    boolean hasGroup = true;
    for (int last = to - 1; last >= from; ) {
      int first = Math.max(symbols.lastIndexOf(',', last) + 1, from);
      int count = 0;
      for (; end > start && text.data()[end - 1] != ','; end = text.previous(end)) {
        count += Checksums.digitOf(text.codePointAt(text.previous(end))) >= 0 ? 1 : 0;
      }
      int size = last + 1 - first;
      if (count > size || (count < size && symbols.charAt(first) == '0')) {
        return false;
      }
      hasGroup = end > start;
      end -= hasGroup ? 1 : 0;
      last = first - 2;
    }
    return !hasGroup;
  }
}
