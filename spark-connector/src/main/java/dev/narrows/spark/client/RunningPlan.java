package dev.narrows.spark.client;

import dev.narrows.spark.columns.EncodedBatches;
import dev.narrows.spark.columns.IpcMessages;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** A plan that a server is running, and its rows. One thread reads it; any may cancel it. */
public final class RunningPlan implements AutoCloseable {
  private final ExchangeCall call;
  private final List<Input> inputs;
  private final List<DataType> types;
  private byte @Nullable [] encoded;
  private @Nullable ColumnarBatch decoded;
  private byte @Nullable [] summary;

  RunningPlan(ExchangeCall call, List<Input> inputs, List<DataType> types) {
    this.inputs = inputs;
    this.call = call;
    this.types = types;
  }

  /** The plan runs once it has them all. What an input throws cancels the call. */
  public RunningPlan sendInputs() {
    boolean sent = false;
    try {
      for (Input input : inputs) {
        input.batches().get().forEachRemaining(call::send);
        call.send(IpcMessages.endOfStream());
      }
      call.endSending();
      sent = true;
    } finally {
      // Not a catch, because Scala code throws checked exceptions without declaring them.
      if (!sent) {
        call.cancel();
      }
    }
    return this;
  }

  /**
   * Waits for the next batch, which is never empty. False means that the result is complete.
   *
   * @throws ServerException if the query failed or was cancelled, even after some rows
   */
  public boolean next() {
    encoded = null;
    decoded = null;
    try {
      for (Reply reply = call.receive(); reply != null; reply = call.receive()) {
        if (reply.batch() != null) {
          encoded = reply.batch();
          return true;
        }
        summary = reply.metadata();
      }
      return false;
    } catch (ServerException failure) {
      call.cancel();
      throw failure;
    }
  }

  RunningPlan awaitAnswer() {
    try {
      call.receive();
      return this;
    } catch (ServerException failure) {
      call.cancel();
      throw failure;
    }
  }

  /** The present batch. Later ones leave it as it is. */
  public ColumnarBatch batch() {
    if (decoded == null) {
      decoded = EncodedBatches.decode(encodedBatch(), types);
    }
    return decoded;
  }

  /** The present batch as {@link EncodedBatches} reads it. The array is the caller's to keep. */
  public byte[] encodedBatch() {
    return Objects.requireNonNull(encoded, "There is no present batch");
  }

  /** It is there once {@link #next} has been false. */
  public RunSummary summary() {
    return RunSummary.parse(
        Objects.requireNonNull(summary, "The result has not been read to its end"));
  }

  /** Stops the query, without waiting for it. */
  public void cancel() {
    call.cancel();
  }

  @Override
  public void close() {
    cancel();
  }
}
