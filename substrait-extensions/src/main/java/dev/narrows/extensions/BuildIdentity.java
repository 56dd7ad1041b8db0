package dev.narrows.extensions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.extensions.proto.ExchangeRequest;
import dev.narrows.extensions.proto.Input;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.zip.CRC32;

/** What a connector and its server must have in common, since neither reads another's messages. */
public final class BuildIdentity {
  /** The Flight action that gives a server's identity, as UTF-8. */
  public static final String ACTION = "narrows.version";

  private static final String IDENTITY = "%s+%08x".formatted(version(), checksumOfMessages());

  private BuildIdentity() {}

  /** The project's version, and a checksum that tells its snapshots' messages apart. */
  public static String get() {
    return IDENTITY;
  }

  /** The version in the Maven coordinates. */
  public static String version() {
    try (InputStream text =
        Objects.requireNonNull(BuildIdentity.class.getResourceAsStream("version.txt"))) {
      return new String(text.readAllBytes(), UTF_8).strip();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static long checksumOfMessages() {
    CRC32 checksum = new CRC32();
    checksum.update(ExchangeRequest.getDescriptor().getFile().toProto().toByteArray());
    checksum.update(Input.getDescriptor().getFile().toProto().toByteArray());
    return checksum.getValue();
  }
}
