package dev.narrows.server;

import dev.narrows.executor.Engine;
import dev.narrows.executor.PreparedQuery;
import dev.narrows.executor.QueryResult;
import dev.narrows.executor.RunSettings;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.input.InputTable;
import dev.narrows.executor.operator.result.ArrowTypes;
import dev.narrows.executor.substrait.SubstraitTypes;
import dev.narrows.extensions.proto.ExchangeRequest;
import io.substrait.proto.NamedStruct;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * One DoExchange call, which {@code exchange_narrows.proto} describes. Its client may be holding up
 * other calls, and be held up by them, so it is urgent and has no time limit.
 */
final class Exchange {
  private final Engine engine;
  private final BufferAllocator allocator;
  private final Call call;
  private final List<InputTable> inputs = new ArrayList<>();

  Exchange(Engine engine, BufferAllocator allocator, Call call) {
    this.engine = engine;
    this.allocator = allocator;
    this.call = call;
  }

  /** Returns when the whole result has been sent, or the call has failed. */
  void serve(FlightStream stream, ServerStreamListener client) {
    try {
      ExchangeRequest request = receive(stream);
      int batchRows = request.getBatchRows() > 0 ? request.getBatchRows() : Integer.MAX_VALUE;
      PreparedQuery query =
          engine.prepareForNow(
              request.getPlan(),
              inputs,
              new RunSettings(batchRows, /* urgent= */ true, /* profiled= */ true));
      if (request.hasResult()) {
        requireTypes(query.schema(), request.getResult());
      }
      QueryResult result = query.execute(allocator);
      // The client may take long to read the last rows.
      result.onEnd(this::freeInputs);
      new ResultStream(result, client, call, engine.newBudget("the rows on their way to a client"))
          .start(Runnable::run, () -> sendSummary(result, client));
    } finally {
      freeInputs();
    }
  }

  private ExchangeRequest receive(FlightStream stream) {
    try (Upload upload = new Upload(stream)) {
      ExchangeRequest request = upload.request();
      call.liftTimeLimits();
      for (NamedStruct columns : request.getInputsList()) {
        InputTable input =
            engine.newInput("input " + inputs.size(), SubstraitTypes.fields(columns));
        inputs.add(input);
        upload.forEachBatch(input::append);
        input.seal();
      }
      return request;
    }
  }

  private void sendSummary(QueryResult result, ServerStreamListener client) {
    long spilledBytes = inputs.stream().mapToLong(InputTable::spilledBytes).sum();
    byte[] summary = Summaries.of(result.profile().orElseThrow(), spilledBytes).toByteArray();
    ArrowBuf message = allocator.buffer(summary.length);
    message.writeBytes(summary);
    client.putMetadata(message);
  }

  private void freeInputs() {
    inputs.forEach(InputTable::close);
  }

  private static void requireTypes(Schema actual, NamedStruct columns) {
    Schema expected = ArrowTypes.schema(SubstraitTypes.fields(columns));
    if (!ArrowTypes.areAlike(actual.getFields(), expected.getFields())) {
      throw new QueryException(
          ErrorCode.SCHEMA_MISMATCH,
          "The plan gives the %s, and the request expects the %s".formatted(actual, expected));
    }
  }
}
