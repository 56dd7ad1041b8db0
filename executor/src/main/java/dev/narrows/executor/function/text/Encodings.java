package dev.narrows.executor.function.text;

import com.google.common.base.Utf8;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.generator.ScalarFunction;
import java.nio.charset.StandardCharsets;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;

/** Bytes as text and back, and their digests. */
public final class Encodings {
  private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(StandardCharsets.UTF_8);
  // PostgreSQL breaks lines as MIME does, but with a bare line feed.
  private static final int BASE64_LINE_BYTES = 57;
  private static final Base64.Encoder BASE64 = Base64.getMimeEncoder(76, new byte[] {'\n'});

  private Encodings() {}

  @ScalarFunction("encode[HEX](binary) -> string")
  static void toHex(Text bytes, TextWriter writer) {
    appendHex(bytes, HEX_DIGITS, writer);
  }

  public static void appendHex(Text bytes, byte[] digits, TextWriter writer) {
    int target = writer.extend(Math.multiplyExact(bytes.length(), 2));
    byte[] output = writer.data();
    for (int offset = bytes.start(); offset < bytes.end(); offset++) {
      output[target++] = digits[(bytes.data()[offset] >> 4) & 0xF];
      output[target++] = digits[bytes.data()[offset] & 0xF];
    }
  }

  @ScalarFunction("encode[BASE64](binary) -> string")
  static void toBase64(Text bytes, TextWriter writer) {
    writer.append(BASE64.encode(bytes.toBytes()));
    if (bytes.length() > 0 && bytes.length() % BASE64_LINE_BYTES == 0) {
      writer.appendByte('\n');
    }
  }

  @ScalarFunction("encode[ESCAPE](binary) -> string")
  static void toEscapes(Text bytes, TextWriter writer) {
    for (int offset = bytes.start(); offset < bytes.end(); offset++) {
      byte value = bytes.data()[offset];
      if (value <= 0) {
        writer.appendByte('\\');
        for (int shift = 6; shift >= 0; shift -= 3) {
          writer.appendByte('0' + (((value & 0xFF) >> shift) & 7));
        }
      } else if (value == '\\') {
        writer.append("\\\\");
      } else {
        writer.appendByte(value);
      }
    }
  }

  @ScalarFunction("encode[UTF8](binary) -> string")
  static Text asText(Text bytes, Failures failures) {
    if (!Utf8.isWellFormed(bytes.data(), bytes.start(), bytes.length())) {
      failures.mark(Failure.NOT_ENCODED);
    }
    return bytes;
  }

  @ScalarFunction("decode[UTF8](string) -> binary")
  static Text asBytes(Text text) {
    return text;
  }

  @ScalarFunction("decode[HEX](string) -> binary")
  static void fromHex(Text text, TextWriter writer, Failures failures) {
    byte[] data = text.data();
    int offset = text.start();
    while (offset < text.end()) {
      if (Parsing.isSpace(data[offset])) {
        offset++;
      } else if (offset + 1 < text.end()
          && HexFormat.isHexDigit(data[offset])
          && HexFormat.isHexDigit(data[offset + 1])) {
        writer.appendByte(
            (HexFormat.fromHexDigit(data[offset]) << 4) | HexFormat.fromHexDigit(data[offset + 1]));
        offset += 2;
      } else {
        failures.mark(Failure.NOT_ENCODED);
        return;
      }
    }
  }

  @ScalarFunction("decode[BASE64](string) -> binary")
  static void fromBase64(Text text, TextWriter writer, Failures failures) {
    byte[] digits = text.toBytes();
    int count = 0;
    for (byte digit : digits) {
      digits[count] = digit;
      count += Parsing.isSpace(digit) ? 0 : 1;
    }
    if (count % 4 != 0) {
      failures.mark(Failure.NOT_ENCODED);
      return;
    }
    try {
      writer.append(Base64.getDecoder().decode(Arrays.copyOf(digits, count)));
    } catch (IllegalArgumentException _) {
      failures.mark(Failure.NOT_ENCODED);
    }
  }

  @ScalarFunction("decode[ESCAPE](string) -> binary")
  static void fromEscapes(Text text, TextWriter writer, Failures failures) {
    writer.append(Parsing.unescape(text.toString(), failures));
  }

  enum Algorithm {
    MD5,
    SHA1,
    SHA224,
    SHA256,
    SHA384,
    SHA512
  }

  record Digester(MessageDigest digest) {
    static Digester of(Binding binding) {
      String name = binding.enumeration(0, Algorithm.class).name().replace("SHA", "SHA-");
      try {
        return new Digester(MessageDigest.getInstance(name));
      } catch (NoSuchAlgorithmException _) {
        throw QueryException.unsupported("The digest " + name + ", which this JVM lacks,");
      }
    }
  }

  @ScalarFunction("digest[*](binary) -> binary")
  static void digest(Text bytes, Digester digester, TextWriter writer) {
    MessageDigest digest = digester.digest();
    digest.update(bytes.data(), bytes.start(), bytes.length());
    int target = writer.extend(digest.getDigestLength());
    try {
      digest.digest(writer.data(), target, digest.getDigestLength());
    } catch (DigestException tooShort) {
      throw new AssertionError(tooShort);
    }
  }
}
