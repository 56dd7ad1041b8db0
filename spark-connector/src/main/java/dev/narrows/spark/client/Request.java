package dev.narrows.spark.client;

import dev.narrows.extensions.proto.ShuffleWrite;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A plan to run.
 *
 * @param stage the same for all requests of this plan, so that it is compiled once; or else empty
 * @param shuffle where the rows go, if not back to the caller
 */
@SuppressWarnings("ArrayRecordComponent") // It is only passed on, and never compared.
public record Request(
    byte[] plan, List<Input> inputs, String stage, @Nullable ShuffleWrite shuffle) {
  public Request(byte[] plan, List<Input> inputs) {
    this(plan, inputs, "", null);
  }

  public Request withInputs(List<Input> others) {
    return new Request(plan, others, stage, shuffle);
  }
}
