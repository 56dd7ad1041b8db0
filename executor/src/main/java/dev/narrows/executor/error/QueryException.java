package dev.narrows.executor.error;

import java.util.concurrent.CompletionException;

/** Fails one query. The message names the thing at fault and, where there is one, the remedy. */
public final class QueryException extends RuntimeException {
  private final ErrorCode code;

  public QueryException(ErrorCode code, String message) {
    super(message);
    this.code = code;
  }

  public QueryException(ErrorCode code, String message, Throwable cause) {
    super(message, cause);
    this.code = code;
  }

  /** Every query ends by cancelling what is left of it, so this takes no stack trace. */
  private QueryException() {
    super("The query was cancelled", null, true, /* writableStackTrace= */ false);
    this.code = ErrorCode.CANCELLED;
  }

  public static QueryException unsupported(String what) {
    return new QueryException(ErrorCode.UNSUPPORTED, what + " is not supported");
  }

  public static QueryException cancelled() {
    return new QueryException();
  }

  /** Whatever stopped a query, as the error that its user sees. */
  public static QueryException of(Throwable failure) {
    return switch (failure) {
      case QueryException known -> known;
      case CompletionException wrapper when wrapper.getCause() != null -> of(wrapper.getCause());
      case OutOfMemoryError _ ->
          new QueryException(
              ErrorCode.OUT_OF_MEMORY, "The JVM is out of memory. Raise --memory.", failure);
      case StackOverflowError _ ->
          new QueryException(ErrorCode.LIMIT_EXCEEDED, "The query is nested too deeply", failure);
      default -> new QueryException(ErrorCode.INTERNAL, "A fault in Narrows: " + failure, failure);
    };
  }

  public ErrorCode code() {
    return code;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
