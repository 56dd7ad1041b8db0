package dev.narrows.spark.client;

import io.grpc.Status;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A call that failed: in the server, on the way there, or because it was cancelled. */
public final class ServerException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final Pattern CODE = Pattern.compile("([A-Z_]+): ");
  private static final String CANCELLED = "CANCELLED";
  private static final String UNREACHABLE = "UNREACHABLE";

  private final String code;

  ServerException(String code, String message) {
    super(message);
    this.code = code;
  }

  /** For a server that could not be found or started. */
  public static ServerException unavailable(String reason) {
    return new ServerException(UNREACHABLE, reason);
  }

  static ServerException cancelled() {
    return new ServerException(CANCELLED, "The Narrows query was cancelled");
  }

  static ServerException of(Status status, ServerAddress server) {
    String description = Objects.requireNonNullElse(status.getDescription(), "");
    Matcher code = CODE.matcher(description);
    if (code.lookingAt()) {
      return new ServerException(code.group(1), description);
    }
    // gRPC also calls it a cancel when the other side resets a stream. Ours never come here.
    boolean isLost =
        switch (status.getCode()) {
          case UNAVAILABLE, DEADLINE_EXCEEDED, CANCELLED -> true;
          default -> status.getCause() instanceof IOException;
        };
    String cause = status.getCause() == null ? description : status.getCause().getMessage();
    return isLost
        ? new ServerException(
            UNREACHABLE, "The Narrows server at %s is unreachable (%s)".formatted(server, cause))
        : new ServerException(
            status.getCode().name(), "The call to %s failed (%s)".formatted(server, cause));
  }

  /** The server's code, such as {@code DIVISION_BY_ZERO}, or one for a fault on the way to it. */
  public String code() {
    return code;
  }

  public boolean isCancelled() {
    return code.equals(CANCELLED);
  }

  /** Whether the server could not be reached, or went away during the call. */
  public boolean isUnreachable() {
    return code.equals(UNREACHABLE) || code.equals("SHUTTING_DOWN");
  }
}
