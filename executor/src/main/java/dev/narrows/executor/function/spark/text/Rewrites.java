package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.regex.RecentCharacters;
import dev.narrows.executor.function.text.Characters;
import dev.narrows.generator.ScalarFunction;
import java.util.Arrays;

/** Functions that make a new string from the characters of others. */
final class Rewrites {
  /** The digit for each letter. A vowel's 0 parts two like digits, and the 7 of H and W doesn't. */
  private static final String SOUNDS = "01230127022455012623017202";

  private static final int SOUNDEX_LENGTH = 4;
  private static final int LOWER_CASE_BIT = 0x20;

  private Rewrites() {}

  @ScalarFunction("spark_overlay(string, string, i32, i32) -> string")
  static void overlay(
      Text text,
      Text replacement,
      long position,
      long length,
      TextWriter writer,
      Failures failures) {
    long resumed = position + (length < 0 ? replacement.codePoints() : length);
    if (staysInInts(position, resumed, failures)) {
      writer.append(text.data(), text.start(), text.skip(text.start(), position - 1));
      writer.append(replacement);
      writer.append(Slices.substring(text, resumed, Integer.MAX_VALUE));
    }
  }

  @ScalarFunction("spark_overlay(binary, binary, i32, i32) -> binary")
  static void overlayBytes(
      Text bytes,
      Text replacement,
      long position,
      long length,
      TextWriter writer,
      Failures failures) {
    long resumed = position + (length < 0 ? replacement.length() : length);
    if (staysInInts(position, resumed, failures)) {
      writer.append(
          bytes.data(), bytes.start(), bytes.start() + Math.clamp(position - 1, 0, bytes.length()));
      writer.append(replacement);
      writer.append(Slices.subarray(bytes, resumed, Integer.MAX_VALUE));
    }
  }

  /** Positions wrap around in Spark 4.1, and don't in 4.2. */
  private static boolean staysInInts(long position, long resumed, Failures failures) {
    if (position <= Integer.MIN_VALUE + 1 || resumed > Integer.MAX_VALUE) {
      failures.mark(Failure.UNSETTLED);
    }
    return !failures.isMarked();
  }

  record Translator(Characters.Translation translation) {
    static Translator of(Binding unused) {
      return new Translator(new Characters.Translation(true));
    }
  }

  @ScalarFunction("spark_translate(string, string, string) -> string")
  static void translate(Text text, Text from, Text to, Translator translator, TextWriter writer) {
    Characters.translate(text, from, to, translator.translation(), writer);
  }

  @ScalarFunction("spark_chr(i64) -> string")
  static void ofCode(long code, TextWriter writer) {
    if (code >= 0) {
      writer.appendCodePoint((int) code & 0xFF);
    }
  }

  /** A text that does not start with a letter of ASCII is its own code. */
  @ScalarFunction("spark_soundex(string) -> string")
  static void soundex(Text text, TextWriter writer) {
    byte[] data = text.data();
    if (text.length() == 0 || !isLetter(data[text.start()])) {
      writer.append(text);
      return;
    }
    int code = writer.extend(SOUNDEX_LENGTH);
    int end = code + SOUNDEX_LENGTH;
    Arrays.fill(writer.data(), code, end, (byte) '0');
    writer.data()[code++] = (byte) (data[text.start()] & ~LOWER_CASE_BIT);
    char last = soundOf(data[text.start()]);
    for (int offset = text.start() + 1; offset < text.end() && code < end; offset++) {
      char sound = soundOf(data[offset]);
      if (sound != '7' && sound != '0' && sound != last) {
        writer.data()[code++] = (byte) sound;
      }
      last = sound == '7' ? last : sound;
    }
  }

  /** A negative mask keeps the character. One outside the basic plane counts as two others. */
  @ScalarFunction("spark_mask(string, i32, i32, i32, i32) -> string")
  static void mask(
      Text text,
      long upper,
      long lower,
      long digit,
      long other,
      TextWriter writer,
      Failures failures) {
    for (int offset = text.start(); offset < text.end(); offset = text.next(offset)) {
      int codePoint = text.codePointAt(offset);
      boolean isPair = Character.isSupplementaryCodePoint(codePoint);
      if (!isPair && RecentCharacters.contain(codePoint)) {
        failures.mark(Failure.UNSETTLED);
      }
      long mask =
          switch (isPair ? Character.SURROGATE : Character.getType(codePoint)) {
            case Character.UPPERCASE_LETTER -> upper;
            case Character.LOWERCASE_LETTER -> lower;
            case Character.DECIMAL_DIGIT_NUMBER -> digit;
            default -> other;
          };
      writer.appendCodePoint(mask < 0 ? codePoint : (int) mask);
      if (isPair && mask >= 0) {
        writer.appendCodePoint((int) mask);
      }
    }
  }

  private static char soundOf(byte character) {
    return isLetter(character) ? SOUNDS.charAt((character | LOWER_CASE_BIT) - 'a') : '0';
  }

  private static boolean isLetter(byte character) {
    return character > 0 && Character.isLetter(character);
  }
}
