package dev.narrows.executor.error;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The means to stop one request, from its planning to its last row. Work that runs under it looks
 * at it now and then. Threads are not interrupted, since that would close the files that queries
 * share.
 */
public final class Cancellation {
  private static final ScopedValue<Cancellation> CURRENT = ScopedValue.newInstance();

  private final CompletableFuture<QueryException> reason = new CompletableFuture<>();

  /** The one that this thread works under, or else a new one. */
  public static Cancellation current() {
    return CURRENT.isBound() ? CURRENT.get() : new Cancellation();
  }

  /**
   * Fails if the work of this thread has been cancelled. It is cheap enough for each node of a
   * plan.
   */
  public static void check() {
    if (CURRENT.isBound()) {
      CURRENT.get().failIfCancelled();
    }
  }

  /** Waits for something that never fails, unless the work of this thread is cancelled first. */
  public static <T extends @Nullable Object> T await(CompletableFuture<T> outcome) {
    if (!outcome.isDone()) {
      Cancellation cancellation = current();
      CompletableFuture.anyOf(outcome, cancellation.reason).join();
      cancellation.failIfCancelled();
    }
    return outcome.join();
  }

  public void failIfCancelled() {
    if (reason.isDone()) {
      throw reason.join();
    }
  }

  /** Does the work under this. A query that it starts stays under it. */
  public <T> T call(Supplier<T> work) {
    return ScopedValue.where(CURRENT, this).call(work::get);
  }

  public void run(Runnable work) {
    ScopedValue.where(CURRENT, this).run(work);
  }

  /** Only the first reason counts. */
  public void cancel(QueryException newReason) {
    reason.complete(newReason);
  }

  /** The listener runs at once if this is cancelled already. */
  public void onCancel(Consumer<QueryException> listener) {
    var _ = reason.thenAccept(listener);
  }
}
