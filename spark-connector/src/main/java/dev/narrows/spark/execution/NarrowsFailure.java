package dev.narrows.spark.execution;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A plan that the server did not finish, as opposed to a failure of Spark's own. */
public final class NarrowsFailure extends RuntimeException {
  private static final Logger LOG = LoggerFactory.getLogger(NarrowsFailure.class);

  /** Only the message is kept, because the failure travels to the driver. */
  NarrowsFailure(@Nullable String message) {
    super(message, null, true, false);
  }

  static Optional<NarrowsFailure> causing(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(20)
        .filter(NarrowsFailure.class::isInstance)
        .map(NarrowsFailure.class::cast)
        .findFirst();
  }

  void logRerun() {
    LOG.warn("Spark runs again what failed in Narrows: {}", getMessage());
  }
}
