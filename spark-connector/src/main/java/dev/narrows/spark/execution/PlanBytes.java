package dev.narrows.spark.execution;

import java.io.Serializable;
import java.util.Arrays;

/** A serialized Substrait plan, which equals another of the same bytes. */
public final class PlanBytes implements Serializable {
  private final byte[] bytes;

  public PlanBytes(byte[] bytes) {
    this.bytes = bytes;
  }

  public byte[] bytes() {
    return bytes;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof PlanBytes plan && Arrays.equals(bytes, plan.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
