package dev.narrows.spark.report;

import com.google.common.collect.Iterators;
import dev.narrows.spark.client.Input;
import dev.narrows.spark.columns.EncodedBatches;
import dev.narrows.spark.translator.relation.InlinedInputs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/** Reads ahead in the inputs of a plan, for as long as they would fit into the plan itself. */
final class InputCopies {
  /** As literals, values take about ten times the room, and a plan may have 64 MiB. */
  private static final long MOST_BYTES = 2 << 20;

  private static final long MOST_VALUES = 500_000;

  private final List<Input> inputs = new ArrayList<>();
  private long bytes;
  private long values;

  InputCopies(List<Input> originals) {
    originals.forEach(
        input -> inputs.add(areComplete() && !input.isFiles() ? readAhead(input) : input));
  }

  /** These take the place of the originals. */
  List<Input> inputs() {
    return inputs;
  }

  boolean areComplete() {
    return bytes <= MOST_BYTES && values <= MOST_VALUES;
  }

  /** Only if the copies are complete, and so can be read twice. */
  byte[] putInto(byte[] plan) throws IOException {
    if (inputs.isEmpty()) {
      return plan;
    }
    InlinedInputs inlined = new InlinedInputs();
    for (Input input : inputs) {
      if (input.isFiles()) {
        inlined.add(Objects.requireNonNull(input.source()).getFiles());
        continue;
      }
      inlined.add(
          Iterators.concat(
              Iterators.transform(
                  input.batches().get(),
                  batch -> EncodedBatches.decode(batch, input.types()).rowIterator())),
          input.types());
    }
    return inlined.into(plan);
  }

  private Input readAhead(Input input) {
    Iterator<byte[]> rest = input.batches().get();
    List<byte[]> read = new ArrayList<>();
    while (areComplete() && rest.hasNext()) {
      byte[] batch = rest.next();
      read.add(batch);
      bytes += batch.length;
      values += (long) EncodedBatches.rowCount(batch) * Math.max(1, input.types().size());
    }
    return areComplete()
        ? new Input(input.types(), read::iterator, input.source())
        : new Input(input.types(), () -> Iterators.concat(read.iterator(), rest), input.source());
  }
}
