package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.NumberForms;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.function.number.Scales;
import dev.narrows.generator.ScalarFunction;
import java.util.Arrays;

/** The function to_char of a decimal. A number that does not fit has a # for each digit. */
final class NumberWriter {
  private final NumberTemplate template;
  private final int scale;
  private final byte[] magnitude = new byte[NumberForms.MAX_LENGTH];

  /** A character for each digit of the template, with spaces for the zeros before a number. */
  private final byte[] places;

  private final StringBuilder line = new StringBuilder();

  private NumberWriter(KernelContext context) {
    template = NumberTemplate.of(context);
    scale = Scales.scaleOf(context.binding().argumentType(0));
    places = new byte[template.wholeDigits() + template.fractionDigits()];
  }

  static NumberWriter of(KernelContext context) {
    return new NumberWriter(context);
  }

  @ScalarFunction("spark_to_char(decimal, string) -> string")
  static void write(Wide value, Text unusedFormat, NumberWriter numbers, TextWriter writer) {
    boolean isNegative = value.signum() < 0;
    numbers.fillPlaces(value.abs());
    StringBuilder line = numbers.layOut(isNegative);
    if (line.isEmpty() || (line.length() == 1 && "+-".indexOf(line.charAt(0)) >= 0)) {
      writer.appendByte('0');
      return;
    }
    for (int index = 0; index < line.length(); index++) {
      writer.appendByte(line.charAt(index));
    }
  }

  private void fillPlaces(Wide value) {
    int end = NumberForms.writeMagnitude(value, scale + 1, magnitude, 0);
    int point = end - scale;
    int start = magnitude[0] == '0' ? 1 : 0;
    while (end > point && magnitude[end - 1] == '0') {
      end--;
    }
    int whole = template.wholeDigits();
    if (point - start > whole || end - point > template.fractionDigits()) {
      Arrays.fill(places, (byte) '#');
      return;
    }
    Arrays.fill(places, 0, whole, (byte) ' ');
    Arrays.fill(places, whole, places.length, (byte) '0');
    System.arraycopy(magnitude, start, places, whole - (point - start), end - start);
  }

  private StringBuilder layOut(boolean isNegative) {
    line.setLength(0);
    int place = 0;
    for (int index = 0; index < template.symbols().length(); index++) {
      char symbol = template.symbols().charAt(index);
      switch (symbol) {
        case '0', '9' -> {
          byte digit = places[place++];
          addOrBlank(digit != ' ' || symbol == '0', digit == ' ' ? '0' : (char) digit);
        }
        case ',' -> addOrBlank(Character.isDigit(last()), ',');
        case '.' -> {
          if (last() == ' ') {
            line.setCharAt(line.length() - 1, '0');
          }
          line.append('.');
        }
        case 'S' -> addSign(isNegative ? '-' : '+');
        case 'M' -> {
          if (isNegative) {
            addSign('-');
          } else {
            line.append(' ');
          }
        }
        case '<' -> line.append(isNegative ? "<" : "");
        case '>' -> {
          if (isNegative) {
            addSign('>');
          } else {
            line.append("  ");
          }
        }
        default -> line.append(symbol);
      }
    }
    blankLonePoint();
    return line;
  }

  /** A blank goes before a leading sign, which so stays next to the number. */
  private void addOrBlank(boolean isShown, char character) {
    if (isShown) {
      line.append(character);
    } else {
      line.insert(before("+-<"), ' ');
    }
  }

  private void addSign(char sign) {
    blankLonePoint();
    line.insert(before(" "), sign);
  }

  private void blankLonePoint() {
    int point = line.indexOf(".");
    if (point >= 0 && (point == line.length() - 1 || line.charAt(point + 1) == ' ')) {
      line.setCharAt(point, ' ');
    }
  }

  /** Where the run of these characters that ends the line starts. */
  private int before(String characters) {
    int index = line.length();
    while (index > 0 && characters.indexOf(line.charAt(index - 1)) >= 0) {
      index--;
    }
    return index;
  }

  private char last() {
    return line.isEmpty() ? 0 : line.charAt(line.length() - 1);
  }
}
