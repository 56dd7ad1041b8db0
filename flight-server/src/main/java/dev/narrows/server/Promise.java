package dev.narrows.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.narrows.executor.PreparedQuery;
import dev.narrows.server.session.Request;
import org.apache.arrow.vector.types.pojo.Schema;

/** A request and the schema that a client was told to expect of it. */
record Promise(Request request, long schemaFingerprint) {
  static Promise of(Request request, Schema schema) {
    return new Promise(request, fingerprint(schema));
  }

  /** Fails if the tables have changed so that the promise cannot be kept. */
  void check(Schema actual) {
    if (fingerprint(actual) != schemaFingerprint) {
      throw PreparedQuery.schemaChanged();
    }
  }

  private static long fingerprint(Schema schema) {
    return Hashing.farmHashFingerprint64().hashString(schema.toString(), UTF_8).asLong();
  }
}
