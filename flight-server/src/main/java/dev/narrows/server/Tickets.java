package dev.narrows.server;

import com.google.common.hash.HashCode;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.server.access.Secrets;
import dev.narrows.server.session.Request;
import dev.narrows.server.session.Statement;
import io.substrait.proto.Expression.Literal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.flight.FlightEndpoint;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.sql.impl.FlightSql.TicketStatementQuery;

/**
 * Writes claims out as tickets, so that the server keeps nothing for one. A ticket is signed for
 * its user and its time, with a key that ends with the process.
 */
final class Tickets {
  private static final int SIGNATURE_BYTES = 32;

  /**
   * What a ticket entitles its user to.
   *
   * @param id tells it from other tickets for the same request, so that it can be cancelled
   * @param session the session's id, or empty for none
   * @param forFlightSql whether the columns have Flight SQL's metadata
   */
  record Claim(long id, String session, boolean forFlightSql, Promise promise) {}

  private final HashFunction signer = Hashing.hmacSha256(Secrets.newKey());
  private final AtomicLong lastId = new AtomicLong();
  private final Duration lifetime;

  Tickets(Duration lifetime) {
    this.lifetime = lifetime;
  }

  Claim newClaim(String session, boolean forFlightSql, Promise promise) {
    return new Claim(lastId.incrementAndGet(), session, forFlightSql, promise);
  }

  FlightEndpoint issue(Claim claim, String user) {
    Instant expiry = Instant.now().plus(lifetime);
    ByteString body = write(expiry, claim);
    ByteString handle = ByteString.copyFrom(sign(body, user).asBytes()).concat(body);
    TicketStatementQuery ticket =
        TicketStatementQuery.newBuilder().setStatementHandle(handle).build();
    return FlightEndpoint.builder(new Ticket(Any.pack(ticket).toByteArray()))
        .setExpirationTime(expiry)
        .build();
  }

  Claim redeem(TicketStatementQuery ticket, String user) {
    ByteString handle = ticket.getStatementHandle();
    // Equal hash codes take as long to compare as unequal ones.
    if (handle.size() < SIGNATURE_BYTES
        || !sign(handle.substring(SIGNATURE_BYTES), user)
            .equals(HashCode.fromBytes(handle.substring(0, SIGNATURE_BYTES).toByteArray()))) {
      throw new QueryException(
          ErrorCode.UNKNOWN_HANDLE,
          "This server has not given this user that ticket since it started. Send the query"
              + " again.");
    }
    try {
      return read(handle.substring(SIGNATURE_BYTES).newCodedInput());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static ByteString write(Instant expiry, Claim claim) {
    Request request = claim.promise().request();
    ByteString.Output bytes = ByteString.newOutput();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes, 256);
    try {
      out.writeInt64NoTag(expiry.toEpochMilli());
      out.writeInt64NoTag(claim.id());
      out.writeStringNoTag(claim.session());
      out.writeBoolNoTag(claim.forFlightSql());
      out.writeMessageNoTag(request.statement().toCommand());
      out.writeMessageNoTag(Literal.Struct.newBuilder().addAllFields(request.parameters()).build());
      out.writeInt64NoTag(claim.promise().schemaFingerprint());
      out.flush();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return bytes.toByteString();
  }

  private static Claim read(CodedInputStream in) throws IOException {
    if (Instant.now().toEpochMilli() > in.readInt64()) {
      throw new QueryException(
          ErrorCode.UNKNOWN_HANDLE,
          "The ticket is older than the server's --idle-timeout. Send the query again.");
    }
    long id = in.readInt64();
    String session = in.readString();
    boolean forFlightSql = in.readBool();
    Statement statement = Statement.parse(in.readByteArray());
    Request request =
        new Request(statement, Literal.Struct.parseFrom(in.readBytes()).getFieldsList());
    return new Claim(id, session, forFlightSql, new Promise(request, in.readInt64()));
  }

  private HashCode sign(ByteString body, String user) {
    return signer
        .newHasher()
        .putInt(user.length())
        .putUnencodedChars(user)
        .putBytes(body.asReadOnlyByteBuffer())
        .hash();
  }
}
