package dev.narrows.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.extensions.BuildIdentity;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.apache.arrow.flight.Action;
import org.apache.arrow.flight.ActionType;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.NoOpFlightProducer;
import org.apache.arrow.flight.PutResult;
import org.apache.arrow.flight.Result;
import org.apache.arrow.flight.SchemaResult;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.sql.FlightSqlUtils;
import org.apache.arrow.memory.BufferAllocator;

/**
 * Where every call arrives. It tells plain SQL and our own actions from Flight SQL, and gives every
 * failure its status.
 */
final class NarrowsProducer extends NoOpFlightProducer {
  private static final List<ActionType> ACTIONS =
      List.of(
          new ActionType(NarrowsServer.EXPLAIN_ACTION, "Gives a query's optimized plan as text"),
          new ActionType(NarrowsServer.PLAN_ACTION, "Translates SQL to a Substrait plan"),
          new ActionType(BuildIdentity.ACTION, "Gives the version that a connector must have"),
          FlightSqlUtils.FLIGHT_SQL_CREATE_PREPARED_STATEMENT,
          FlightSqlUtils.FLIGHT_SQL_CREATE_PREPARED_SUBSTRAIT_PLAN,
          FlightSqlUtils.FLIGHT_SQL_CLOSE_PREPARED_STATEMENT);

  private final SqlEngine engine;
  private final BufferAllocator allocator;
  private final StatementProducer statements;
  private final HeldTables held = new HeldTables();
  private final LocalFolders folders;

  NarrowsProducer(
      SqlEngine engine,
      Tickets tickets,
      LocalFolders folders,
      BufferAllocator allocator,
      Executor executor) {
    this.engine = engine;
    this.folders = folders;
    this.allocator = allocator;
    this.statements = new StatementProducer(engine, tickets, allocator, executor);
  }

  @Override
  public FlightInfo getFlightInfo(CallContext context, FlightDescriptor descriptor) {
    byte[] command = command(descriptor);
    return answer(
        () ->
            Statement.isFlightSql(command)
                ? statements.getFlightInfo(context, descriptor)
                : statements.describe(Statement.parse(command), descriptor));
  }

  @Override
  public SchemaResult getSchema(CallContext context, FlightDescriptor descriptor) {
    byte[] command = command(descriptor);
    return answer(
        () ->
            Statement.isFlightSql(command)
                ? statements.getSchema(context, descriptor)
                : statements.schema(Statement.parse(command)));
  }

  @Override
  public void getStream(CallContext context, Ticket ticket, ServerStreamListener client) {
    serve(
        () -> {
          if (Statement.isFlightSql(ticket.getBytes())) {
            statements.getStream(context, ticket, client);
          } else {
            statements.stream(engine.prepareForNow(Statement.parse(ticket.getBytes())), client);
          }
        });
  }

  @Override
  public void doExchange(CallContext context, FlightStream upload, ServerStreamListener client) {
    serve(
        () ->
            new Exchange(engine.engine(), held, folders, allocator, Call.current())
                .serve(upload, client));
  }

  @Override
  public void doAction(CallContext context, Action action, StreamListener<Result> client) {
    serve(
        () -> {
          switch (action.getType()) {
            case NarrowsServer.EXPLAIN_ACTION ->
                reply(
                    engine
                        .prepareForNow(Statement.parse(action.getBody()))
                        .explain()
                        .getBytes(UTF_8),
                    client);
            case NarrowsServer.PLAN_ACTION ->
                reply(engine.plan(Statement.parse(action.getBody())).toByteArray(), client);
            case BuildIdentity.ACTION -> reply(BuildIdentity.get().getBytes(UTF_8), client);
            case String type when isOffered(type) -> statements.doAction(context, action, client);
            default -> throw QueryException.unsupported("The action '" + action.getType() + "'");
          }
        });
  }

  @Override
  public void listActions(CallContext context, StreamListener<ActionType> client) {
    ACTIONS.forEach(client::onNext);
    client.onCompleted();
  }

  @Override
  public Runnable acceptPut(
      CallContext context, FlightStream stream, StreamListener<PutResult> client) {
    return () ->
        client.onError(
            FlightErrors.toFlight(QueryException.unsupported("Sending data or parameters")));
  }

  private static boolean isOffered(String type) {
    return ACTIONS.stream().anyMatch(action -> action.getType().equals(type));
  }

  private static byte[] command(FlightDescriptor descriptor) {
    if (!descriptor.isCommand()) {
      throw FlightErrors.toFlight(
          new QueryException(
              ErrorCode.INVALID_REQUEST, "Send a command that holds SQL, not a path"));
    }
    return descriptor.getCommand();
  }

  private static void reply(byte[] body, StreamListener<Result> client) {
    client.onNext(new Result(body));
    client.onCompleted();
  }

  private static void serve(Runnable call) {
    answer(
        () -> {
          call.run();
          return true;
        });
  }

  private static <T> T answer(Supplier<T> work) {
    Call call = Call.current();
    call.setWaitingForClient(false);
    try {
      return call.cancellation().call(work);
    } catch (RuntimeException | Error failure) {
      throw FlightErrors.toFlight(failure);
    }
  }
}
