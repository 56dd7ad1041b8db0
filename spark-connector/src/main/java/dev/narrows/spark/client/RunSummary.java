package dev.narrows.spark.client;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.narrows.extensions.proto.ExchangeSummary;
import dev.narrows.extensions.proto.ShuffleWritten;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

/**
 * What a run gave and took. A figure that the optimizer has left no way to measure is absent.
 *
 * @param relations by the aliases in the hints of the plan's relations
 * @param shuffle what its file holds, if the run wrote one
 */
public record RunSummary(
    Map<Figure, Long> total, Map<String, Map<Figure, Long>> relations, ShuffleWritten shuffle)
    implements Serializable {
  static RunSummary parse(byte[] message) {
    try {
      ExchangeSummary summary = ExchangeSummary.parseFrom(message);
      Map<String, Map<Figure, Long>> relations = new HashMap<>();
      summary
          .getRelationsMap()
          .forEach((alias, figures) -> relations.put(alias, Figure.in(figures)));
      return new RunSummary(Figure.in(summary.getTotal()), relations, summary.getShuffle());
    } catch (InvalidProtocolBufferException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
