package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ObjectArrays;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import dev.narrows.server.NarrowsServer;
import dev.narrows.server.session.Statement;
import dev.narrows.translator.sql.Command;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.flight.Action;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.CallOptions;
import org.apache.arrow.flight.CancelFlightInfoRequest;
import org.apache.arrow.flight.CloseSessionRequest;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.PollInfo;
import org.apache.arrow.flight.auth2.BasicAuthCredentialWriter;
import org.apache.arrow.flight.auth2.BearerCredentialWriter;
import org.apache.arrow.flight.client.ClientCookieMiddleware;
import org.apache.arrow.flight.grpc.CredentialCallOption;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.util.AutoCloseables;

/** A server, reached over Flight. */
final class FlightConnection implements Connection {
  private final String url;
  private final BufferAllocator allocator = new RootAllocator();
  private final FlightClient client;

  private final CallOption[] login;
  private volatile Cancellation running = new Cancellation();
  private volatile OptionalDouble progress = OptionalDouble.empty();
  private boolean hasSession;

  FlightConnection(
      String url, FlightClient.Builder builder, Optional<SecretOptions.Secret> secret) {
    this.url = url;
    this.client =
        builder.allocator(allocator).intercept(new ClientCookieMiddleware.Factory()).build();
    this.login = secret.stream().map(FlightConnection::header).toArray(CallOption[]::new);
  }

  /** For a server of this process. */
  FlightConnection(NarrowsServer server, String token) {
    this(
        server.url(),
        FlightClient.builder().location(server.location()),
        Optional.of(new SecretOptions.Secret(Optional.empty(), token)));
  }

  @Override
  public void query(Statement statement, ResultPrinter printer) throws IOException {
    running = new Cancellation();
    try {
      FlightInfo info = awaitRows(statement);
      FlightStream stream = client.getStream(info.getEndpoints().getFirst().getTicket(), login);
      running.onCancel(reason -> stream.cancel(reason.getMessage(), reason));
      try {
        printer.print(stream.getRoot(), stream::next);
      } finally {
        closeUnchecked(stream);
      }
    } catch (FlightRuntimeException failure) {
      running.failIfCancelled();
      throw explained(failure);
    } finally {
      progress = OptionalDouble.empty();
    }
  }

  @Override
  public void cancel() {
    running.cancel(QueryException.cancelled());
  }

  @Override
  public OptionalDouble progress() {
    return progress;
  }

  @Override
  public byte[] plan(Statement statement) {
    return act(NarrowsServer.PLAN_ACTION, statement);
  }

  @Override
  public String explain(Statement statement, Command.Detail detail) {
    String action =
        switch (detail) {
          case PLAN -> NarrowsServer.EXPLAIN_ACTION;
          case ANALYSIS -> NarrowsServer.ANALYZE_ACTION;
          case ANALYSIS_PAGE -> NarrowsServer.ANALYZE_PAGE_ACTION;
        };
    return new String(act(action, statement), UTF_8);
  }

  @Override
  public void close() {
    if (hasSession) {
      closeSession();
    }
    closeUnchecked(client, allocator);
  }

  /** The server answers a poll within a moment, so a cancel is seen soon. */
  private FlightInfo awaitRows(Statement statement) {
    PollInfo poll =
        client.pollInfo(FlightDescriptor.command(statement.toCommand().toByteArray()), login);
    hasSession |= poll.getFlightInfo().getSchemaOptional().orElseThrow().getFields().isEmpty();
    while (poll.getFlightDescriptor().isPresent()) {
      progress = OptionalDouble.of(poll.getProgress().orElse(0.0));
      try {
        running.failIfCancelled();
      } catch (QueryException cancelled) {
        client.cancelFlightInfo(new CancelFlightInfoRequest(poll.getFlightInfo()), login);
        throw cancelled;
      }
      poll = client.pollInfo(poll.getFlightDescriptor().get(), login);
    }
    progress = OptionalDouble.empty();
    return poll.getFlightInfo();
  }

  private void closeSession() {
    try {
      CallOption soon = CallOptions.timeout(2, TimeUnit.SECONDS);
      client.closeSession(new CloseSessionRequest(), ObjectArrays.concat(login, soon));
    } catch (FlightRuntimeException _) {
      // The server ends it by itself, a minute after the connection.
    }
  }

  private byte[] act(String action, Statement statement) {
    try {
      Action request = new Action(action, statement.toCommand().toByteArray());
      return ImmutableList.copyOf(client.doAction(request, login)).getFirst().getBody();
    } catch (FlightRuntimeException failure) {
      throw explained(failure);
    }
  }

  /** An error with a cause arose on this side, and gRPC's words for it name no server. */
  private RuntimeException explained(FlightRuntimeException failure) {
    if (failure.status().code() != FlightStatusCode.UNAVAILABLE) {
      return failure;
    }
    Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
    return new CommandException(
        "The server at " + url + " is unavailable: " + cause.getMessage(), failure);
  }

  private static CallOption header(SecretOptions.Secret secret) {
    return new CredentialCallOption(
        secret.user().isPresent()
            ? new BasicAuthCredentialWriter(secret.user().get(), secret.value())
            : new BearerCredentialWriter(secret.value()));
  }

  private static void closeUnchecked(AutoCloseable... resources) {
    try {
      AutoCloseables.close(resources);
    } catch (Exception failure) {
      throw new CommandException("Could not close the connection: " + failure, failure);
    }
  }
}
