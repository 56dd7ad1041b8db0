package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import dev.narrows.server.NarrowsServer;
import dev.narrows.server.Statement;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import java.io.IOException;
import java.util.OptionalDouble;
import java.util.Objects;
import java.util.Optional;
import org.apache.arrow.flight.Action;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.auth2.BasicAuthCredentialWriter;
import org.apache.arrow.flight.auth2.BearerCredentialWriter;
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

  FlightConnection(
      String url, FlightClient.Builder builder, Optional<SecretOptions.Secret> secret) {
    this.url = url;
    this.client = builder.allocator(allocator).build();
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
      FlightInfo info =
          client.getInfo(FlightDescriptor.command(statement.toCommand().toByteArray()), login);
      FlightStream stream = client.getStream(info.getEndpoints().getFirst().getTicket(), login);
      running.onCancel(reason -> stream.cancel(reason.getMessage(), reason));
      try {
        printer.print(stream.getRoot(), stream::next);
      } finally {
        closeUnchecked(stream);
      }
    } catch (FlightRuntimeException failure) {
      throw explained(failure);
    }
  }

  @Override
  public void cancel() {
    running.cancel(QueryException.cancelled());
  }

  @Override
  public OptionalDouble progress() {
    return OptionalDouble.empty();
  }

  @Override
  public byte[] plan(Statement statement) {
    return act(NarrowsServer.PLAN_ACTION, statement);
  }

  @Override
  public String explain(Statement statement) {
    return new String(act(NarrowsServer.EXPLAIN_ACTION, statement), UTF_8);
  }

  @Override
  public void close() {
    closeUnchecked(client, allocator);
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
