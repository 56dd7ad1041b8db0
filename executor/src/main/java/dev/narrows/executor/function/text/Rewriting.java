package dev.narrows.executor.function.text;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.generator.ScalarFunction;
import java.util.Arrays;

/** Functions that make a new string from the pieces of others. */
final class Rewriting {
  private Rewriting() {}

  @ScalarFunction(value = "replace(string, string, string) -> string", options = CaseFolding.OPTION)
  static void replace(
      Text text, Text old, Text replacement, Occurrences occurrences, TextWriter writer) {
    int done = text.start();
    occurrences.reset(text, old);
    while (occurrences.find(text, old, done)) {
      writer.append(text.data(), done, occurrences.start());
      writer.append(replacement);
      done = occurrences.end();
    }
    writer.append(text.data(), done, text.end());
  }

  @ScalarFunction("replace_slice(string, i64, i64, string) -> string")
  static void replaceSlice(
      Text text, long start, long length, Text replacement, TextWriter writer, Failures failures) {
    if (start < 1 || length < 0 || start > text.codePoints()) {
      failures.giveNull();
    } else {
      overlay(text, replacement, start, length, writer, failures);
    }
  }

  /** As in SQL, a negative length repeats the characters before the start. */
  @ScalarFunction("overlay(string, string, i32, i32) -> string")
  static void overlay(
      Text text, Text replacement, long start, long length, TextWriter writer, Failures failures) {
    if (start < 1) {
      failures.mark(Failure.NOT_FROM_ONE);
      return;
    }
    writer.append(text.data(), text.start(), text.skip(text.start(), start - 1));
    writer.append(replacement);
    long skipped = start - 1 + Math.min(length, text.length());
    writer.append(text.data(), text.skip(text.start(), skipped), text.end());
  }

  @ScalarFunction("reverse(string) -> string")
  static void reverse(Text text, TextWriter writer) {
    int target = writer.extend(text.length());
    byte[] data = writer.data();
    int end = text.end();
    if (text.isAscii()) {
      for (; end - text.start() > Long.BYTES; end -= Long.BYTES, target += Long.BYTES) {
        Bytes.setWord(data, target, Long.reverseBytes(Bytes.word(text.data(), end - Long.BYTES)));
      }
      long first = Long.reverseBytes(Bytes.word(text.data(), text.start()));
      Bytes.setWord(data, target, first >>> (Byte.SIZE * (Long.BYTES - (end - text.start()))));
      return;
    }
    while (end > text.start()) {
      int start = text.previous(end);
      for (int offset = start; offset < end; offset++) {
        data[target++] = text.data()[offset];
      }
      end = start;
    }
  }

  @ScalarFunction("repeat(string, i64) -> string")
  static void repeat(Text text, long count, TextWriter writer, Failures failures) {
    if (fits(text, count, failures)) {
      appendCopies(text, count, writer);
    }
  }

  @ScalarFunction("lpad(string, i64, string) -> string")
  static void padStart(Text text, long length, Text fill, TextWriter writer, Failures failures) {
    long missing = truncate(text, length);
    if (fits(fill, copiesOf(fill, missing), failures)) {
      appendPadding(fill, missing, writer);
      writer.append(text);
    }
  }

  @ScalarFunction("rpad(string, i64, string) -> string")
  static void padEnd(Text text, long length, Text fill, TextWriter writer, Failures failures) {
    long missing = truncate(text, length);
    if (fits(fill, copiesOf(fill, missing), failures)) {
      writer.append(text);
      appendPadding(fill, missing, writer);
    }
  }

  /** Whether the odd one of the characters that centre a text goes to its left. */
  record Padding(boolean favoursLeft) {
    static Padding of(Binding binding) {
      return new Padding(binding.hasOption("padding", "LEFT"));
    }
  }

  @ScalarFunction(value = "center(string, i32, string) -> string", options = "padding: RIGHT, LEFT")
  static void center(
      Text text, long length, Text fill, Padding padding, TextWriter writer, Failures failures) {
    long missing = Math.max(0, length - text.codePoints());
    if (fill.codePoints() != 1) {
      failures.mark(Failure.NOT_ONE_CHARACTER);
    } else if (fits(fill, missing, failures)) {
      long before = (missing + (padding.favoursLeft() ? 1 : 0)) / 2;
      appendCopies(fill, before, writer);
      writer.append(text);
      appendCopies(fill, missing - before, writer);
    }
  }

  /** Cuts the text to at most this length, and returns how many code points it lacks. */
  private static long truncate(Text text, long length) {
    text.narrow(text.start(), text.skip(text.start(), length));
    return Math.max(length, 0) - text.codePoints();
  }

  private static long copiesOf(Text fill, long codePoints) {
    return codePoints / Math.max(1, fill.codePoints());
  }

  private static void appendPadding(Text fill, long codePoints, TextWriter writer) {
    long copies = copiesOf(fill, codePoints);
    appendCopies(fill, copies, writer);
    int end = fill.skip(fill.start(), codePoints - copies * fill.codePoints());
    writer.append(fill.data(), fill.start(), end);
  }

  private static void appendCopies(Text text, long count, TextWriter writer) {
    if (text.length() == 1 && count > 0) {
      int offset = writer.extend((int) count);
      Arrays.fill(writer.data(), offset, offset + (int) count, text.data()[text.start()]);
      return;
    }
    for (long copy = 0; copy < count && text.length() > 0; copy++) {
      writer.append(text);
    }
  }

  private static boolean fits(Text text, long copies, Failures failures) {
    boolean fits = text.length() == 0 || copies <= TextWriter.MAX_LENGTH / text.length();
    if (!fits) {
      failures.mark(Failure.TOO_LONG);
    }
    return fits;
  }
}
