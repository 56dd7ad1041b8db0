package dev.narrows.server;

import com.google.protobuf.ByteString;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.translator.sql.SqlException;
import io.grpc.Status;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.arrow.flight.CallStatus;
import org.apache.arrow.flight.FlightRuntimeException;
import org.jspecify.annotations.Nullable;

/** Turns a failure into what a client is told: a status, our code and a message of bounded size. */
public final class FlightErrors {
  /** An error travels in a header, at up to three times this size, and clients take 8 KB. */
  private static final int MOST_MESSAGE_BYTES = 2000;

  private static final Pattern CODE = Pattern.compile("[A-Z_]+: ");

  private static final System.Logger LOG = System.getLogger(FlightErrors.class.getName());

  private FlightErrors() {}

  /** Our own mistakes are also logged, since the client gets no stack trace. */
  public static FlightRuntimeException toFlight(Throwable failure) {
    if (failure instanceof FlightRuntimeException flight) {
      return flight;
    }
    if (failure instanceof SqlException sql) {
      return error(status(sql.kind()), sql.kind(), sql);
    }
    QueryException query = QueryException.of(failure);
    if (query.code() == ErrorCode.INTERNAL) {
      LOG.log(System.Logger.Level.ERROR, "A query failed", failure);
    }
    return error(status(query.code()), query.code(), query);
  }

  /** Arrow's classes refuse some calls before ours see them, and know nothing of our codes. */
  static Status withCode(Status status, @Nullable String method) {
    String description = Objects.requireNonNullElse(status.getDescription(), "");
    if (CODE.matcher(description).lookingAt()) {
      return status;
    }
    return switch (status.getCode()) {
      case UNIMPLEMENTED ->
          status.withDescription(
              "%s: This kind of %s is not supported".formatted(ErrorCode.UNSUPPORTED, method));
      case INVALID_ARGUMENT ->
          status.withDescription(
              "%s: This %s holds no message that Flight SQL allows there. Send SQL, or use a Flight SQL client."
                  .formatted(ErrorCode.INVALID_REQUEST, method));
      default -> status;
    };
  }

  private static FlightRuntimeException error(CallStatus status, Enum<?> code, Exception failure) {
    ByteString message = ByteString.copyFromUtf8(code + ": " + failure.getMessage());
    String description =
        message.size() <= MOST_MESSAGE_BYTES
            ? message.toStringUtf8()
            : message.substring(0, MOST_MESSAGE_BYTES).toStringUtf8() + "...";
    return status.withDescription(description).toRuntimeException();
  }

  private static CallStatus status(SqlException.Kind kind) {
    return switch (kind) {
      case SYNTAX, INVALID_QUERY, LIMIT_EXCEEDED -> CallStatus.INVALID_ARGUMENT;
      case UNSUPPORTED -> CallStatus.UNIMPLEMENTED;
    };
  }

  private static CallStatus status(ErrorCode code) {
    return switch (code) {
      case INVALID_PLAN,
          INVALID_REQUEST,
          COLUMN_NOT_FOUND,
          AMBIGUOUS_NAME,
          SCHEMA_MISMATCH,
          UNKNOWN_FUNCTION,
          DIVISION_BY_ZERO,
          OUT_OF_RANGE,
          INVALID_VALUE,
          TOO_MANY_ROWS,
          UNREADABLE_FILE,
          DAMAGED_BLOCK,
          LIMIT_EXCEEDED ->
          CallStatus.INVALID_ARGUMENT;
      case UNAUTHENTICATED -> CallStatus.UNAUTHENTICATED;
      case NAME_TAKEN -> CallStatus.ALREADY_EXISTS;
      case TIMED_OUT -> CallStatus.TIMED_OUT;
      case TABLE_NOT_FOUND, UNKNOWN_HANDLE -> CallStatus.NOT_FOUND;
      case PERMISSION_DENIED -> CallStatus.UNAUTHORIZED;
      case UNSUPPORTED -> CallStatus.UNIMPLEMENTED;
      case OUT_OF_MEMORY, OUT_OF_DISK, SPILL_FAILED, OVERLOADED -> CallStatus.RESOURCE_EXHAUSTED;
      case FILE_CHANGED, SHUTTING_DOWN -> CallStatus.UNAVAILABLE;
      case CANCELLED -> CallStatus.CANCELLED;
      case INTERNAL -> CallStatus.INTERNAL;
    };
  }
}
