package dev.narrows.server;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.protobuf.Any;
import dev.narrows.executor.Engine;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.server.Tickets.Claim;
import dev.narrows.server.session.Query;
import dev.narrows.server.session.Request;
import dev.narrows.server.session.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.apache.arrow.flight.CancelStatus;
import org.apache.arrow.flight.FlightEndpoint;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.flight.PollInfo;
import org.apache.arrow.flight.sql.FlightSqlUtils;
import org.apache.arrow.flight.sql.impl.FlightSql.TicketStatementQuery;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;

/** The life of a request over several calls: described, perhaps polled, streamed or cancelled. */
final class Runs {
  private static final int MOST_MARKED_TICKETS = 100_000;

  private final Engine engine;
  private final Sessions sessions;
  private final Tickets tickets;
  private final Polls polls;
  private final BufferAllocator allocator;
  private final Executor executor;

  /** The calls that are reading each ticket. */
  private final SetMultimap<Long, Call> readers = HashMultimap.create();

  private final Cache<Long, Boolean> cancelled;

  /** The polled statements whose effect has not come about. */
  private final Cache<Long, Boolean> unfinished;

  Runs(
      Engine engine,
      Sessions sessions,
      Polls polls,
      Duration ticketLifetime,
      BufferAllocator allocator,
      Executor executor) {
    this.engine = engine;
    this.sessions = sessions;
    this.polls = polls;
    this.allocator = allocator;
    this.executor = executor;
    tickets = new Tickets(ticketLifetime);
    var ofTickets =
        CacheBuilder.newBuilder().expireAfterWrite(ticketLifetime).maximumSize(MOST_MARKED_TICKETS);
    cancelled = ofTickets.build();
    unfinished = ofTickets.build();
  }

  /**
   * A ticket for each request. One that is for its effect is carried out now, since a client may
   * never ask for a result that has no columns.
   */
  FlightInfo describe(Order order) {
    Sessions.Found found = sessionFor(order.requests().getFirst());
    Schema schema = order.describe(found.session());
    List<FlightEndpoint> endpoints = new ArrayList<>();
    for (Request request : order.requests()) {
      if (request.isForEffect()) {
        var _ = found.session().update(request, allocator);
      }
      endpoints.add(tickets.issue(claim(order, request, schema, found), user()));
    }
    return infoOf(order, schema, endpoints);
  }

  /** Starts the query, which runs until it needs a reader. */
  PollInfo startPolling(Order order) {
    if (order.requests().size() > 1) {
      return Polls.complete(describe(order));
    }
    Request request = order.requests().getFirst();
    Sessions.Found found = sessionFor(request);
    Schema schema = order.describe(found.session());
    Claim claim = claim(order, request, schema, found);
    FlightInfo info = infoOf(order, schema, List.of(tickets.issue(claim, user())));
    if (request.isForEffect()) {
      unfinished.put(claim.id(), true);
    }
    return polls.start(
        claim,
        info,
        () -> found.session().open(request, claim.promise()::check, allocator),
        () -> unfinished.invalidate(claim.id()));
  }

  PollInfo poll(TicketStatementQuery ticket) {
    Claim claim = tickets.redeem(ticket, user());
    // A session that is waiting for a query is not idle.
    var _ = sessions.named(claim.session());
    return polls.poll(claim.id());
  }

  void stream(TicketStatementQuery ticket, ServerStreamListener client) {
    Claim claim = tickets.redeem(ticket, user());
    addReader(claim.id(), Call.current());
    Promise promise = claim.promise();
    Session session = sessions.named(claim.session()).session();
    Optional<Query> started = polls.take(claim.id());
    if (started.isEmpty() && promise.request().isForEffect()) {
      if (unfinished.getIfPresent(claim.id()) != null) {
        throw new QueryException(
            ErrorCode.CANCELLED, "The statement has failed, or was given up. Send it again.");
      }
      client.start(VectorSchemaRoot.create(new Schema(List.of()), allocator));
      client.completed();
      return;
    }
    Query query =
        started.orElseGet(() -> session.open(promise.request(), promise::check, allocator).start());
    send(query, claim.forFlightSql() ? ColumnMetadata.addTo(query.batch()) : query.batch(), client);
  }

  /** For a ticket that is just a statement. */
  void stream(Request request, ServerStreamListener client) {
    Query query = sessionFor(request).session().open(request, allocator).start();
    send(query, query.batch(), client);
  }

  /** Returns the rows that the request put in a table. */
  long update(Request request) {
    if (!request.isForEffect()) {
      // A statement that Narrows lacks is refused by its name.
      var _ = sessions.current().session().describe(request);
      throw new QueryException(
          ErrorCode.INVALID_REQUEST,
          "This statement gives rows. Send it as a query, not as an update.");
    }
    return sessionFor(request).session().update(request, allocator);
  }

  /** Stops what is running for its tickets, which then run nothing more. */
  CancelStatus cancel(FlightInfo info) {
    CancelStatus status = CancelStatus.NOT_CANCELLABLE;
    for (FlightEndpoint endpoint : info.getEndpoints()) {
      Any ticket = FlightSqlUtils.parseOrThrow(endpoint.getTicket().getBytes());
      if (ticket.is(TicketStatementQuery.class)) {
        cancel(
            tickets
                .redeem(FlightSqlUtils.unpackOrThrow(ticket, TicketStatementQuery.class), user())
                .id());
        status = CancelStatus.CANCELLED;
      }
    }
    return status;
  }

  private void cancel(long id) {
    List<Call> calls;
    synchronized (this) {
      cancelled.put(id, true);
      calls = List.copyOf(readers.get(id));
    }
    calls.forEach(call -> call.cancellation().cancel(QueryException.cancelled()));
    polls.cancel(id);
  }

  private synchronized void addReader(long id, Call call) {
    if (cancelled.getIfPresent(id) != null) {
      throw QueryException.cancelled();
    }
    readers.put(id, call);
    call.onEnd(() -> removeReader(id, call));
  }

  private synchronized void removeReader(long id, Call call) {
    readers.remove(id, call);
  }

  private void send(Query query, VectorSchemaRoot batch, ServerStreamListener client) {
    new ResultStream(query, batch, client, Call.current(), engine).start(executor);
  }

  private Sessions.Found sessionFor(Request request) {
    return request.changesSession() ? sessions.lasting() : sessions.current();
  }

  private Claim claim(Order order, Request request, Schema schema, Sessions.Found session) {
    return tickets.newClaim(session.id(), order.isFlightSql(), Promise.of(request, schema));
  }

  private static FlightInfo infoOf(Order order, Schema schema, List<FlightEndpoint> endpoints) {
    return FlightInfo.builder(order.shown(schema), order.descriptor(), endpoints)
        .setOrdered(true)
        .build();
  }

  private static String user() {
    return Call.current().user();
  }
}
