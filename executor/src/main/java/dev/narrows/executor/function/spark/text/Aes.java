package dev.narrows.executor.function.spark.text;

import static dev.narrows.executor.function.loop.Failures.ON_ERROR;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.generator.ScalarFunction;
import java.security.GeneralSecurityException;
import java.security.ProviderException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * AES, with the initialization vector before the encrypted bytes. Its errors are thrown and not
 * marked, since the message for a marked row would show the key.
 */
final class Aes {
  private static final int TAG_BITS = 128;

  private final Mode mode;
  private final boolean givesNull;
  private Cipher cipher;

  enum Mode {
    ECB("PKCS5Padding", 0),
    CBC("PKCS5Padding", 16),
    GCM("NoPadding", 12);

    final String padding;
    final int vectorLength;

    Mode(String padding, int vectorLength) {
      this.padding = padding;
      this.vectorLength = vectorLength;
    }
  }

  private Aes(Binding binding) {
    mode = binding.enumeration(0, Mode.class);
    givesNull = binding.nullOnFailure();
    cipher = newCipher();
  }

  static Aes of(Binding binding) {
    return new Aes(binding);
  }

  @ScalarFunction("spark_aes_encrypt[*](binary, binary, binary, binary) -> binary")
  static void encrypt(
      Text plain,
      Text key,
      Text vector,
      Text associated,
      Aes aes,
      TextWriter writer,
      Failures failures) {
    if (vector.length() != aes.mode.vectorLength) {
      throw new QueryException(ErrorCode.INVALID_VALUE, "The vector of AES has the wrong length");
    }
    if (aes.mode == Mode.GCM) {
      // The JDK's instance refuses a vector that it has just used.
      aes.cipher = aes.newCipher();
    }
    writer.append(vector);
    aes.run(Cipher.ENCRYPT_MODE, key, vector.toBytes(), associated, plain, writer, failures);
  }

  @ScalarFunction(
      value = "spark_aes_decrypt[*](binary, binary, binary) -> binary",
      options = ON_ERROR)
  static void decrypt(
      Text sealed, Text key, Text associated, Aes aes, TextWriter writer, Failures failures) {
    int start = Math.min(sealed.start() + aes.mode.vectorLength, sealed.end());
    if (start == sealed.end() && aes.mode != Mode.GCM) {
      throw QueryException.unsupported("Decrypting no bytes, on which versions of Java differ,");
    }
    byte[] vector = Arrays.copyOfRange(sealed.data(), sealed.start(), start);
    aes.run(
        Cipher.DECRYPT_MODE,
        key,
        vector,
        associated,
        sealed.narrow(start, sealed.end()),
        writer,
        failures);
  }

  private void run(
      int direction,
      Text key,
      byte[] vector,
      Text associated,
      Text input,
      TextWriter writer,
      Failures failures) {
    try {
      SecretKeySpec secret = new SecretKeySpec(key.toBytes(), "AES");
      switch (mode) {
        case ECB -> cipher.init(direction, secret);
        case CBC -> cipher.init(direction, secret, new IvParameterSpec(vector));
        case GCM -> cipher.init(direction, secret, new GCMParameterSpec(TAG_BITS, vector));
      }
      // Spark ignores associated data only when it decrypts in ECB.
      if (associated.length() > 0 && !(mode == Mode.ECB && direction == Cipher.DECRYPT_MODE)) {
        cipher.updateAAD(associated.data(), associated.start(), associated.length());
      }
      writer.append(cipher.doFinal(input.data(), input.start(), input.length()));
    } catch (GeneralSecurityException
        | ProviderException
        | IllegalArgumentException
        | IllegalStateException
        | UnsupportedOperationException failure) {
      if (!givesNull) {
        throw new QueryException(ErrorCode.INVALID_VALUE, "AES failed: " + failure.getMessage());
      }
      // An instance that has failed may keep some of this row for the next.
      cipher = newCipher();
      failures.giveNull();
    }
  }

  private Cipher newCipher() {
    try {
      return Cipher.getInstance("AES/" + mode + "/" + mode.padding);
    } catch (GeneralSecurityException _) {
      throw QueryException.unsupported("AES in the mode " + mode + ", which this JVM lacks,");
    }
  }
}
