package dev.narrows.server;

import dev.narrows.executor.Engine;
import dev.narrows.executor.PreparedQuery;
import dev.narrows.executor.QueryResult;
import dev.narrows.executor.RunSettings;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.operator.result.ArrowTypes;
import dev.narrows.executor.substrait.SubstraitTypes;
import dev.narrows.extensions.proto.ExchangeRequest;
import dev.narrows.extensions.proto.ExchangeSummary;
import dev.narrows.extensions.proto.ShuffleWritten;
import dev.narrows.server.session.Query;
import dev.narrows.server.session.QueryHistory;
import dev.narrows.server.session.Rows;
import dev.narrows.server.session.SqlEngine;
import dev.narrows.server.session.Statement;
import io.substrait.proto.NamedStruct;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One DoExchange call, which {@code exchange_narrows.proto} describes. Its client may be holding up
 * other calls, and be held up by them, so it is urgent and has no time limit.
 */
final class Exchange {
  private final Engine engine;
  private final QueryHistory history;
  private final BufferAllocator allocator;
  private final Call call;
  private final LocalFolders folders;
  private final ExchangeInputs inputs;
  private volatile @Nullable ShuffleWritten written;
  private @Nullable QueryResult result;

  Exchange(
      SqlEngine shared,
      HeldTables held,
      LocalFolders folders,
      BufferAllocator allocator,
      Call call) {
    engine = shared.engine();
    history = shared.history();
    this.folders = folders;
    this.allocator = allocator;
    this.call = call;
    inputs = new ExchangeInputs(engine, held, folders, call);
  }

  /** Returns when the whole result has been sent, the input is held, or the call has failed. */
  void serve(FlightStream stream, ServerStreamListener client) {
    try (inputs) {
      ExchangeRequest request = receive(stream);
      if (request.getHold().isEmpty()) {
        run(request, client);
      } else {
        hold(request.getHold(), client);
      }
    }
  }

  private ExchangeRequest receive(FlightStream stream) {
    try (Upload upload = new Upload(stream)) {
      ExchangeRequest request = upload.request();
      call.liftTimeLimits();
      inputs.receive(request, upload);
      return request;
    }
  }

  private void hold(String name, ServerStreamListener client) {
    ExchangeSummary.Builder summary = ExchangeSummary.newBuilder();
    summary.getTotalBuilder().setRows(inputs.holdAs(name).rowCount());
    // Without a handler, gRPC throws from a send that races with the client's cancel.
    client.setOnCancelHandler(() -> {});
    send(summary.build(), client);

    // Arrow ends the call once its method returns.
    CompletableFuture<QueryException> ended = new CompletableFuture<>();
    call.cancellation().onCancel(ended::complete);
    throw ended.join();
  }

  private void run(ExchangeRequest request, ServerStreamListener client) {
    Statement plan = new Statement.Substrait(request.getPlan());
    Query query = history.open(call.user(), plan, run -> Rows.of(run.watch(execute(request))));
    new ResultStream(query.start(), query.batch(), client, call, engine)
        .start(Runnable::run, () -> sendSummary(Objects.requireNonNull(result), client));
  }

  private QueryResult execute(ExchangeRequest request) {
    PreparedQuery query = prepare(request);
    if (request.hasResult()) {
      requireTypes(query.schema(), request.getResult());
    }
    result =
        request.hasShuffle()
            ? query.executeInto(
                ShuffleWrites.of(request.getShuffle(), folders, file -> written = file), allocator)
            : query.execute(allocator);
    // The client may take long to read the last rows.
    result.onEnd(inputs::close);
    return result;
  }

  private PreparedQuery prepare(ExchangeRequest request) {
    int batchRows = request.getBatchRows() > 0 ? request.getBatchRows() : Integer.MAX_VALUE;
    RunSettings run = new RunSettings(batchRows, /* urgent= */ true, /* profiled= */ true);
    return request.getStage().isEmpty()
        ? engine.prepareForNow(request.getPlan(), inputs.tables(), run)
        : engine.prepareTask(
            call.user() + "\n" + request.getStage(), request.getPlan(), inputs.tables(), run);
  }

  private void sendSummary(QueryResult ended, ServerStreamListener client) {
    ExchangeSummary summary = Summaries.of(ended.profile().orElseThrow(), inputs.spilledBytes());
    ShuffleWritten file = written;
    send(file == null ? summary : summary.toBuilder().setShuffle(file).build(), client);
  }

  private void send(ExchangeSummary summary, ServerStreamListener client) {
    byte[] bytes = summary.toByteArray();
    ArrowBuf message = allocator.buffer(bytes.length);
    message.writeBytes(bytes);
    client.putMetadata(message);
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
