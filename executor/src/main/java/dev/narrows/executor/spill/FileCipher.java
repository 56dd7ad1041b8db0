package dev.narrows.executor.spill;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * AES-256 in counter mode, under a key that only this object has. A byte's position in the file is
 * its counter. That is safe because each file has its own key, and no position is written twice.
 */
final class FileCipher {
  private static final int KEY_BYTES = 32;
  private static final int BLOCK_BYTES = 16;

  /** The JDK copies what it transforms in place, and uses the processor's AES only in hot calls. */
  private static final int PIECE_BYTES = 4 << 10;

  private static final SecureRandom RANDOM = new SecureRandom();

  private final SecretKey key;

  FileCipher() {
    byte[] secret = new byte[KEY_BYTES];
    RANDOM.nextBytes(secret);
    key = new SecretKeySpec(secret, "AES");
  }

  /** Encrypts the bytes for a position in the file, or decrypts those that came from there. */
  void apply(byte[] bytes, int length, long position) {
    byte[] counter =
        ByteBuffer.allocate(BLOCK_BYTES).putLong(Long.BYTES, position / BLOCK_BYTES).array();
    try {
      Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
      cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(counter));
      cipher.update(new byte[(int) (position % BLOCK_BYTES)]);
      for (int done = 0; done < length; done += PIECE_BYTES) {
        cipher.update(bytes, done, Math.min(PIECE_BYTES, length - done), bytes, done);
      }
    } catch (GeneralSecurityException failure) {
      throw new IllegalStateException("This Java cannot encrypt with AES", failure);
    }
  }
}
