package dev.narrows.server;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.shuffle.Codec;
import dev.narrows.executor.shuffle.Routing;
import dev.narrows.executor.shuffle.ShuffleOutput;
import dev.narrows.executor.substrait.TaskMessages;
import dev.narrows.extensions.proto.ShuffleWrite;
import dev.narrows.extensions.proto.ShuffleWritten;
import io.substrait.proto.SortField.SortDirection;
import java.util.function.Consumer;

/** Reads a request's {@code ShuffleWrite}. */
final class ShuffleWrites {
  /** The most that Spark's own shuffle of serialized rows takes. */
  private static final int MOST_PARTITIONS = 1 << 24;

  private ShuffleWrites() {}

  static ShuffleOutput of(
      ShuffleWrite message, LocalFolders folders, Consumer<ShuffleWritten> onWritten) {
    return new ShuffleOutput(
        folders.permit(message.getPath()),
        routing(message),
        switch (message.getCodec()) {
          case LZ4 -> Codec.LZ4;
          case ZSTD -> Codec.ZSTD;
          case NONE -> Codec.NONE;
          case UNRECOGNIZED -> throw QueryException.unsupported("An unknown codec");
        },
        message.getKeepsOrder(),
        written ->
            onWritten.accept(
                ShuffleWritten.newBuilder()
                    .addAllLengths(written.lengths())
                    .setRows(written.rows())
                    .setLoadedBytes(written.loadedBytes())
                    .build()));
  }

  private static Routing routing(ShuffleWrite message) {
    int partitions = message.getPartitions();
    int bounds = message.getRanges().getBoundsCount();
    if (partitions <= bounds || partitions > MOST_PARTITIONS) {
      throw new QueryException(
          ErrorCode.INVALID_REQUEST,
          "A shuffle must have more partitions than bounds, and at most %,d"
              .formatted(MOST_PARTITIONS));
    }
    return switch (message.getRoutingCase()) {
      case ROTATION -> new Routing.Modulo(partitions, message.getRotation());
      case RANGES ->
          new Routing.Ranges(
              partitions,
              message.getRanges().getDirectionsList().stream().map(ShuffleWrites::order).toList(),
              message.getRanges().getBoundsList().stream().map(TaskMessages::values).toList());
      case ROUTING_NOT_SET -> new Routing.Single();
    };
  }

  private static Routing.Ranges.Order order(SortDirection direction) {
    return switch (direction) {
      case SORT_DIRECTION_ASC_NULLS_FIRST -> new Routing.Ranges.Order(false, true);
      case SORT_DIRECTION_ASC_NULLS_LAST -> new Routing.Ranges.Order(false, false);
      case SORT_DIRECTION_DESC_NULLS_FIRST -> new Routing.Ranges.Order(true, true);
      case SORT_DIRECTION_DESC_NULLS_LAST -> new Routing.Ranges.Order(true, false);
      default -> throw QueryException.unsupported("The sort direction " + direction);
    };
  }
}
