package dev.narrows.server;

import com.google.common.base.Throwables;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.input.ArrowRows;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStream;

/** The client's side of a DoPut. Only a few messages arrive ahead of being read. */
final class PutStream {
  private PutStream() {}

  static FlightDescriptor descriptorOf(FlightStream stream) {
    return waitingForClient(
        () -> {
          UploadGuard.awaitDescriptor();
          return stream.getDescriptor();
        });
  }

  /** Empty if the client sent not even a schema. */
  static Optional<ArrowRows> rowsOf(FlightStream stream) {
    // Only once a batch or the end has come is it known whether a schema will.
    AtomicBoolean isLoaded = new AtomicBoolean(next(stream));
    if (!stream.hasRoot()) {
      return Optional.empty();
    }
    boolean isEmpty = !isLoaded.get();
    return Optional.of(
        ArrowRows.of(
            stream.getRoot(),
            stream.getDictionaryProvider(),
            () -> !isEmpty && (isLoaded.getAndSet(false) || next(stream))));
  }

  private static boolean next(FlightStream stream) {
    boolean hasMore;
    try {
      hasMore = waitingForClient(stream::next);
    } catch (FlightRuntimeException | IllegalArgumentException | IllegalStateException failure) {
      throw new QueryException(
          ErrorCode.INVALID_REQUEST,
          "The upload is not a stream of Arrow batches: "
              + Throwables.getRootCause(failure).getMessage(),
          failure);
    }
    Cancellation.check();
    return hasMore;
  }

  private static <T> T waitingForClient(Supplier<T> step) {
    Call.current().setWaitingForClient(true);
    try {
      return step.get();
    } finally {
      Call.current().setWaitingForClient(false);
    }
  }
}
