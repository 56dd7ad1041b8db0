package dev.narrows.server;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import dev.narrows.server.session.Request;
import dev.narrows.server.session.Session;
import dev.narrows.server.session.Statement;
import io.substrait.proto.Expression.Literal;
import java.util.List;
import org.apache.arrow.flight.CancelFlightInfoRequest;
import org.apache.arrow.flight.CancelStatus;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.PutResult;
import org.apache.arrow.flight.Result;
import org.apache.arrow.flight.sql.impl.FlightSql.ActionClosePreparedStatementRequest;
import org.apache.arrow.flight.sql.impl.FlightSql.ActionCreatePreparedStatementRequest;
import org.apache.arrow.flight.sql.impl.FlightSql.ActionCreatePreparedStatementResult;
import org.apache.arrow.flight.sql.impl.FlightSql.ActionCreatePreparedSubstraitPlanRequest;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandPreparedStatementQuery;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandPreparedStatementUpdate;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementUpdate;
import org.apache.arrow.flight.sql.impl.FlightSql.DoPutPreparedStatementResult;
import org.apache.arrow.flight.sql.impl.FlightSql.DoPutUpdateResult;
import org.apache.arrow.flight.sql.impl.FlightSql.TicketStatementQuery;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;

/** Flight SQL's calls for preparing statements, binding their values, updating and uploading. */
final class StatementProducer extends SessionProducer {
  private final Runs runs;
  private final PreparedStatements prepared;

  StatementProducer(
      Sessions sessions, Runs runs, PreparedStatements prepared, BufferAllocator allocator) {
    super(sessions, allocator);
    this.runs = runs;
    this.prepared = prepared;
  }

  @Override
  public void getStreamStatement(
      TicketStatementQuery ticket, CallContext context, ServerStreamListener client) {
    runs.stream(ticket, client);
  }

  @Override
  public void cancelFlightInfo(
      CancelFlightInfoRequest request, CallContext context, StreamListener<CancelStatus> client) {
    reply(runs.cancel(request.getInfo()), client);
  }

  @Override
  public void createPreparedStatement(
      ActionCreatePreparedStatementRequest request,
      CallContext context,
      StreamListener<Result> client) {
    Message result = prepare(new Statement.Sql(request.getQuery()));
    reply(new Result(Any.pack(result).toByteArray()), client);
  }

  @Override
  public void createPreparedSubstraitPlan(
      ActionCreatePreparedSubstraitPlanRequest request,
      CallContext context,
      StreamListener<ActionCreatePreparedStatementResult> client) {
    reply(prepare(new Statement.Substrait(request.getPlan().getPlan())), client);
  }

  @Override
  public void closePreparedStatement(
      ActionClosePreparedStatementRequest request,
      CallContext context,
      StreamListener<Result> client) {
    prepared.remove(request.getPreparedStatementHandle(), user());
    client.onCompleted();
  }

  @Override
  public Runnable acceptPutPreparedStatementQuery(
      CommandPreparedStatementQuery command,
      CallContext context,
      FlightStream stream,
      StreamListener<PutResult> client) {
    ByteString handle = command.getPreparedStatementHandle();
    return () -> {
      // Should the new values be refused, the old ones must not run in their place.
      prepared.bind(handle, List.of(), user());
      prepared.bind(handle, valuesIn(stream), user());
      acknowledge(
          DoPutPreparedStatementResult.newBuilder().setPreparedStatementHandle(handle).build(),
          client);
    };
  }

  @Override
  public Runnable acceptPutPreparedStatementUpdate(
      CommandPreparedStatementUpdate command,
      CallContext context,
      FlightStream stream,
      StreamListener<PutResult> client) {
    return () -> {
      Promise promise = prepared.get(command.getPreparedStatementHandle(), user()).promise();
      List<Request> requests =
          new PreparedStatements.Prepared(promise, valuesIn(stream)).requests();
      acknowledge(runs.update(requests.getFirst()), client);
    };
  }

  @Override
  public Runnable acceptPutStatement(
      CommandStatementUpdate command,
      CallContext context,
      FlightStream stream,
      StreamListener<PutResult> client) {
    Request request = Request.of(new Statement.Sql(command.getQuery()));
    return () -> acknowledge(runs.update(request), client);
  }

  @Override
  public Runnable acceptPutStatementBulkIngest(
      CommandStatementIngest command,
      CallContext context,
      FlightStream stream,
      StreamListener<PutResult> client) {
    return () -> acknowledge(new Ingestion(sessions()).ingest(command, stream), client);
  }

  private ActionCreatePreparedStatementResult prepare(Statement statement) {
    Session.Signature signature = session().signature(statement);
    Promise promise = Promise.of(Request.of(statement), signature.columns());
    ByteString handle = prepared.add(promise, user(), Call.current().connection());
    return ActionCreatePreparedStatementResult.newBuilder()
        .setPreparedStatementHandle(handle)
        .setDatasetSchema(serialized(signature.columns()))
        .setParameterSchema(serialized(signature.parameters()))
        .build();
  }

  private static ByteString serialized(Schema schema) {
    return ByteString.copyFrom(ColumnMetadata.addTo(schema).serializeAsMessage());
  }

  private static List<List<Literal>> valuesIn(FlightStream stream) {
    return PutStream.rowsOf(stream).map(ParameterRows::read).orElse(List.of());
  }

  private void acknowledge(long rows, StreamListener<PutResult> client) {
    acknowledge(DoPutUpdateResult.newBuilder().setRecordCount(rows).build(), client);
  }

  private void acknowledge(Message result, StreamListener<PutResult> client) {
    byte[] bytes = result.toByteArray();
    try (ArrowBuf metadata = allocator().buffer(bytes.length)) {
      metadata.writeBytes(bytes);
      client.onNext(PutResult.metadata(metadata));
    }
  }

  private static String user() {
    return Call.current().user();
  }
}
