package dev.narrows.spark.execution;

import com.google.common.base.Throwables;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A plan that the server did not finish, as opposed to a failure of Spark's own. */
public final class NarrowsFailure extends RuntimeException {
  private static final Logger LOG = LoggerFactory.getLogger(NarrowsFailure.class);

  private final String code;

  /** Only the code and the message are kept, because the failure travels to the driver. */
  public NarrowsFailure(String code, @Nullable String message) {
    super(message, null, true, false);
    this.code = code;
  }

  /** One that a task threw comes wrapped in the failure of its job. */
  public static Optional<NarrowsFailure> behind(Throwable thrown) {
    return Throwables.getCausalChain(thrown).stream()
        .filter(NarrowsFailure.class::isInstance)
        .map(NarrowsFailure.class::cast)
        .findFirst();
  }

  /** The kind of failure, which unlike the message names no value. */
  public String code() {
    return code;
  }

  public void logRerun() {
    LOG.warn("Spark runs again what failed in Narrows: {}", getMessage());
  }
}
