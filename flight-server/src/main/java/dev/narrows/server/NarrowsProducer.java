package dev.narrows.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Any;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.extensions.BuildIdentity;
import dev.narrows.server.session.Listing;
import dev.narrows.server.session.Request;
import dev.narrows.server.session.Session;
import dev.narrows.server.session.SqlEngine;
import dev.narrows.server.session.Statement;
import dev.narrows.server.session.TableName;
import dev.narrows.translator.sql.Command;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.arrow.flight.Action;
import org.apache.arrow.flight.ActionType;
import org.apache.arrow.flight.Criteria;
import org.apache.arrow.flight.FlightConstants;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightEndpoint;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.NoOpFlightProducer;
import org.apache.arrow.flight.PollInfo;
import org.apache.arrow.flight.PutResult;
import org.apache.arrow.flight.Result;
import org.apache.arrow.flight.SchemaResult;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.sql.FlightSqlUtils;
import org.apache.arrow.flight.sql.impl.FlightSql.TicketStatementQuery;
import org.apache.arrow.memory.BufferAllocator;

/**
 * Where every call arrives. It tells statements and our own actions from the rest of Flight SQL,
 * and gives every failure its status.
 */
final class NarrowsProducer extends NoOpFlightProducer {
  private static final List<ActionType> ACTIONS =
      List.of(
          new ActionType(NarrowsServer.EXPLAIN_ACTION, "Gives a query's optimized plan as text"),
          new ActionType(NarrowsServer.ANALYZE_ACTION, "Runs a query, and tells what it cost"),
          new ActionType(NarrowsServer.ANALYZE_PAGE_ACTION, "The same, as an HTML page"),
          new ActionType(NarrowsServer.PLAN_ACTION, "Translates SQL to a Substrait plan"),
          new ActionType(BuildIdentity.ACTION, "Gives the version that a connector must have"),
          FlightSqlUtils.FLIGHT_SQL_CREATE_PREPARED_STATEMENT,
          FlightSqlUtils.FLIGHT_SQL_CREATE_PREPARED_SUBSTRAIT_PLAN,
          FlightSqlUtils.FLIGHT_SQL_CLOSE_PREPARED_STATEMENT,
          FlightSqlUtils.FLIGHT_SQL_CANCEL_QUERY,
          FlightConstants.CANCEL_FLIGHT_INFO,
          FlightConstants.SET_SESSION_OPTIONS,
          FlightConstants.GET_SESSION_OPTIONS,
          FlightConstants.CLOSE_SESSION);

  private final SqlEngine engine;
  private final Sessions sessions;
  private final Runs runs;
  private final LocalFolders folders;
  private final BufferAllocator allocator;
  private final PreparedStatements prepared = new PreparedStatements(InstantSource.system());
  private final HeldTables held = new HeldTables();
  private final StatementProducer flightSql;

  NarrowsProducer(
      SqlEngine engine,
      Sessions sessions,
      Runs runs,
      LocalFolders folders,
      BufferAllocator allocator) {
    this.engine = engine;
    this.sessions = sessions;
    this.runs = runs;
    this.folders = folders;
    this.allocator = allocator;
    flightSql = new StatementProducer(sessions, runs, prepared, allocator);
  }

  @Override
  public FlightInfo getFlightInfo(CallContext context, FlightDescriptor descriptor) {
    return answer(
        () ->
            Order.of(descriptor, prepared)
                .map(runs::describe)
                .orElseGet(() -> flightSql.getFlightInfo(context, descriptor)));
  }

  @Override
  public PollInfo pollFlightInfo(CallContext context, FlightDescriptor descriptor) {
    return answer(
        () ->
            Order.of(descriptor, prepared)
                .map(runs::startPolling)
                .orElseGet(() -> pollOther(context, descriptor)));
  }

  @Override
  public SchemaResult getSchema(CallContext context, FlightDescriptor descriptor) {
    return answer(
        () ->
            Order.of(descriptor, prepared)
                .map(order -> new SchemaResult(order.shown(order.columns(session()))))
                .orElseGet(() -> flightSql.getSchema(context, descriptor)));
  }

  /** The criteria, if there are any, are a pattern for the names of tables. */
  @Override
  public void listFlights(
      CallContext context, Criteria criteria, StreamListener<FlightInfo> client) {
    String pattern = new String(criteria.getExpression(), UTF_8);
    serve(
        () -> {
          Listing listing = session().listing();
          Predicate<String> names = NamePattern.compile(pattern.isEmpty() ? "%" : pattern);
          for (Listing.Entry table : listing.tables()) {
            if (table.kind() != Listing.Kind.SYSTEM_TABLE && names.test(table.name().name())) {
              client.onNext(flightOf(table.name(), listing));
            }
          }
          client.onCompleted();
        });
  }

  @Override
  public void getStream(CallContext context, Ticket ticket, ServerStreamListener client) {
    serve(
        () -> {
          if (Statement.isFlightSql(ticket.getBytes())) {
            flightSql.getStream(context, ticket, client);
          } else {
            runs.stream(Request.of(Statement.parse(ticket.getBytes())), client);
          }
        });
  }

  @Override
  public Runnable acceptPut(
      CallContext context, FlightStream stream, StreamListener<PutResult> client) {
    return () -> {
      try {
        serve(() -> put(context, stream, client));
        client.onCompleted();
      } catch (FlightRuntimeException failure) {
        client.onError(failure);
      } finally {
        UploadGuard.release();
      }
    };
  }

  @Override
  public void doExchange(CallContext context, FlightStream upload, ServerStreamListener client) {
    serve(
        () -> new Exchange(engine, held, folders, allocator, Call.current()).serve(upload, client));
  }

  @Override
  public void doAction(CallContext context, Action action, StreamListener<Result> client) {
    serve(
        () -> {
          switch (action.getType()) {
            case NarrowsServer.EXPLAIN_ACTION -> explain(action, Command.Detail.PLAN, client);
            case NarrowsServer.ANALYZE_ACTION -> explain(action, Command.Detail.ANALYSIS, client);
            case NarrowsServer.ANALYZE_PAGE_ACTION ->
                explain(action, Command.Detail.ANALYSIS_PAGE, client);
            case NarrowsServer.PLAN_ACTION ->
                reply(session().plan(Statement.parse(action.getBody())).toByteArray(), client);
            case BuildIdentity.ACTION -> reply(BuildIdentity.get().getBytes(UTF_8), client);
            case String type when isOffered(type) -> actForFlightSql(context, action, client);
            default -> throw QueryException.unsupported("The action '" + action.getType() + "'");
          }
        });
  }

  @Override
  public void listActions(CallContext context, StreamListener<ActionType> client) {
    ACTIONS.forEach(client::onNext);
    client.onCompleted();
  }

  private PollInfo pollOther(CallContext context, FlightDescriptor descriptor) {
    Any command = FlightSqlUtils.parseOrThrow(descriptor.getCommand());
    return command.is(TicketStatementQuery.class)
        ? runs.poll(FlightSqlUtils.unpackOrThrow(command, TicketStatementQuery.class))
        : Polls.complete(flightSql.getFlightInfo(context, descriptor));
  }

  private static FlightInfo flightOf(TableName table, Listing listing) {
    Statement.Sql query = TableName.selectAll(table.parts());
    FlightEndpoint rows = new FlightEndpoint(new Ticket(query.text().getBytes(UTF_8)));
    return FlightInfo.builder(
            listing.columns(table), FlightDescriptor.path(table.parts()), List.of(rows))
        .build();
  }

  private void put(CallContext context, FlightStream stream, StreamListener<PutResult> client) {
    FlightDescriptor descriptor = PutStream.descriptorOf(stream);
    if (descriptor.isCommand()) {
      flightSql.acceptPut(context, stream, client).run();
    } else {
      var _ = new Ingestion(sessions).put(descriptor.getPath(), stream);
    }
  }

  private void actForFlightSql(CallContext context, Action action, StreamListener<Result> client) {
    try {
      flightSql.doAction(context, action, client);
    } catch (UnsupportedOperationException _) {
      // This is Arrow's word for a FlightInfo that has no descriptor.
      throw new QueryException(
          ErrorCode.INVALID_REQUEST, action.getType() + " takes a FlightInfo from this server");
    }
  }

  private void explain(Action action, Command.Detail detail, StreamListener<Result> client) {
    String text = session().explain(Statement.parse(action.getBody()), detail);
    reply(text.getBytes(UTF_8), client);
  }

  private Session session() {
    return sessions.current().session();
  }

  private static boolean isOffered(String type) {
    return ACTIONS.stream().anyMatch(action -> action.getType().equals(type));
  }

  private static void reply(byte[] body, StreamListener<Result> client) {
    SessionProducer.reply(new Result(body), client);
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
