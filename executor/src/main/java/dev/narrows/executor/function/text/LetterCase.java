package dev.narrows.executor.function.text;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.generator.ScalarFunction;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/** Lower and upper case, one code point at a time and in no locale. */
public final class LetterCase {
  private static final String CHARACTERS = "char_set: UTF8, ASCII_ONLY";
  // Not in the YAML, but the specification's test cases ask for it.
  private static final String UNICODE = "full_unicode: TRUE";
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final List<byte[]> ARTICLES =
      Stream.of("a", "an", "the").map(word -> word.getBytes(StandardCharsets.UTF_8)).toList();
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private LetterCase() {}

  /** The characters that have a case. */
  record Letters(boolean asciiOnly) {
    static Letters of(Binding binding) {
      return new Letters(binding.hasOption("char_set", "ASCII_ONLY"));
    }

    int lower(int codePoint) {
      return asciiOnly && codePoint >= 0x80 ? codePoint : Character.toLowerCase(codePoint);
    }

    int upper(int codePoint) {
      return asciiOnly && codePoint >= 0x80 ? codePoint : Character.toUpperCase(codePoint);
    }
  }

  @ScalarFunction(
      value = "lower(string) -> string",
      options = {CHARACTERS, UNICODE})
  static void lower(Text text, Letters letters, TextWriter writer) {
    if (!flipAsciiLetters(text, 'A', writer)) {
      for (int offset = text.start(); offset < text.end(); offset = text.next(offset)) {
        writer.appendCodePoint(letters.lower(text.codePointAt(offset)));
      }
    }
  }

  @ScalarFunction(
      value = "upper(string) -> string",
      options = {CHARACTERS, UNICODE})
  static void upper(Text text, Letters letters, TextWriter writer) {
    if (!flipAsciiLetters(text, 'a', writer)) {
      for (int offset = text.start(); offset < text.end(); offset = text.next(offset)) {
        writer.appendCodePoint(letters.upper(text.codePointAt(offset)));
      }
    }
  }

  @ScalarFunction(value = "swapcase(string) -> string", options = CHARACTERS)
  static void swap(Text text, Letters letters, TextWriter writer) {
    for (int offset = text.start(); offset < text.end(); offset = text.next(offset)) {
      int codePoint = text.codePointAt(offset);
      int lower = letters.lower(codePoint);
      writer.appendCodePoint(lower != codePoint ? lower : letters.upper(codePoint));
    }
  }

  /** Leaves all but the first character as they are. */
  @ScalarFunction(value = "capitalize(string) -> string", options = CHARACTERS)
  static void capitalize(Text text, Letters letters, TextWriter writer) {
    if (text.length() > 0) {
      writer.appendCodePoint(letters.upper(text.codePointAt(text.start())));
      writer.append(text.data(), text.next(text.start()), text.end());
    }
  }

  /** Capitalizes what stands between spaces, unless it is an article. */
  @ScalarFunction(value = "title(string) -> string", options = CHARACTERS)
  static void title(Text text, Letters letters, TextWriter writer) {
    int end = text.end();
    int start = text.start();
    while (start < end) {
      boolean isSpace = Parsing.isSpace(text.data()[start]);
      int runEnd = start + 1;
      while (runEnd < end && Parsing.isSpace(text.data()[runEnd]) == isSpace) {
        runEnd++;
      }
      if (isArticle(text.narrow(start, runEnd))) {
        writer.append(text);
      } else {
        capitalize(text, letters, writer);
      }
      start = runEnd;
    }
  }

  /** As in PostgreSQL, a word is a run of letters and digits. */
  @ScalarFunction(value = "initcap(string) -> string", options = CHARACTERS)
  static void capitalizeWords(Text text, Letters letters, TextWriter writer) {
    boolean isInWord = false;
    for (int offset = text.start(); offset < text.end(); offset = text.next(offset)) {
      int codePoint = text.codePointAt(offset);
      writer.appendCodePoint(isInWord ? letters.lower(codePoint) : letters.upper(codePoint));
      isInWord = Character.isLetterOrDigit(codePoint);
    }
  }

  private static boolean isArticle(Text word) {
    for (byte[] article : ARTICLES) {
      if (word.is(article)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Eight bytes at a time; the last word spills into the padding. Writes nothing, and returns
   * false, if the text is not all ASCII.
   */
  public static boolean flipAsciiLetters(Text text, int firstLetter, TextWriter writer) {
    int length = text.length();
    int target = writer.extend(length);
    byte[] output = writer.data();
    long all = 0;
    for (int offset = 0; offset < length; offset += Long.BYTES) {
      long word = Bytes.word(text.data(), text.start() + offset, length - offset);
      all |= word;
      // Each sum carries into a byte's top bit just if the byte is at least the bound.
      long fromFirst = word + EACH_BYTE * (128 - firstLetter);
      long pastLast = word + EACH_BYTE * (128 - firstLetter - 26);
      WORDS.set(output, target + offset, word ^ ((fromFirst & ~pastLast & Text.HIGH_BITS) >>> 2));
    }
    boolean isAscii = (all & Text.HIGH_BITS) == 0;
    writer.retract(isAscii ? 0 : length);
    return isAscii;
  }
}
