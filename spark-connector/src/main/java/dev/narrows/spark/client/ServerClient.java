package dev.narrows.spark.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.UnsafeByteOperations;
import dev.narrows.extensions.BuildIdentity;
import dev.narrows.extensions.proto.ExchangeRequest;
import dev.narrows.spark.translator.expression.Types;
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCalls;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.substrait.proto.NamedStruct;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.flight.impl.Flight;
import org.apache.spark.sql.types.DataType;

/** A lasting connection to one server, for any number of threads and plans at once. */
public final class ServerClient implements AutoCloseable {
  private static final int SECONDS_TO_CONNECT = 8;

  private final ServerAddress address;
  private final EventLoopGroup network;
  private final ManagedChannel channel;

  private ServerClient(ServerAddress address) {
    this.address = address;
    network =
        new MultiThreadIoEventLoopGroup(
            1,
            new DefaultThreadFactory("narrows-client", /* daemon= */ true),
            NioIoHandler.newFactory());
    try {
      channel = Channels.open(address, network);
    } catch (RuntimeException failure) {
      stopNetwork();
      throw failure;
    }
  }

  /**
   * Connects, and checks the server's version.
   *
   * @throws ServerException if the server is unreachable, refuses us or is of another version
   */
  public static ServerClient connect(ServerAddress address) {
    ServerClient client = new ServerClient(address);
    try {
      client.checkVersion();
      return client;
    } catch (RuntimeException failure) {
      client.close();
      throw failure;
    }
  }

  public ServerAddress address() {
    return address;
  }

  /**
   * Sends a plan and all its inputs. What an input throws cancels the call, and is thrown as it is.
   *
   * @param outputTypes the call fails unless the plan's result has just these
   * @param batchRows the most rows in a batch of the result
   * @throws ServerException if the call fails, or this thread is interrupted
   */
  public RunningPlan run(
      byte[] plan, List<Input> inputs, List<DataType> outputTypes, int batchRows) {
    return start(new Request(plan, inputs), outputTypes, batchRows).sendInputs();
  }

  /** As {@link #run}, but without sending the inputs, so that another thread can cancel that. */
  public RunningPlan start(Request request, List<DataType> outputTypes, int batchRows) {
    ExchangeRequest.Builder message =
        ExchangeRequest.newBuilder()
            .setPlan(UnsafeByteOperations.unsafeWrap(request.plan()))
            .setStage(request.stage())
            .setResult(schema(outputTypes))
            .setBatchRows(batchRows);
    if (request.shuffle() != null) {
      message.setShuffle(request.shuffle());
    }
    return begin(message, request.inputs(), outputTypes);
  }

  /**
   * Has the server keep rows for the plans that name them, until the call is closed.
   *
   * @throws ServerException as {@link #run} does
   */
  public RunningPlan hold(String name, Input rows) {
    return begin(ExchangeRequest.newBuilder().setHold(name), List.of(rows), List.of())
        .sendInputs()
        .awaitAnswer();
  }

  private RunningPlan begin(
      ExchangeRequest.Builder message, List<Input> inputs, List<DataType> outputTypes) {
    List<Input> sent = new ArrayList<>();
    for (Input input : inputs) {
      if (input.source() == null) {
        sent.add(input);
      } else {
        message.putSources(message.getInputsCount(), input.source());
      }
      message.addInputs(schema(input.types()));
    }
    ExchangeCall call = new ExchangeCall(channel, this::failure);
    call.begin(message.build().toByteArray());
    return new RunningPlan(call, sent, outputTypes);
  }

  /** Fails the plans that are still running. */
  @Override
  public void close() {
    channel.shutdownNow();
    stopNetwork();
  }

  /**
   * Asks the server for its version.
   *
   * @throws ServerException as {@link #connect} does
   */
  public void checkVersion() {
    String theirs = serverVersion();
    if (!theirs.equals(BuildIdentity.get())) {
      throw new ServerException(
          "WRONG_VERSION",
          "The server at %s is of version %s, and this connector needs Narrows %s"
              .formatted(address, theirs, BuildIdentity.get()));
    }
  }

  private String serverVersion() {
    Flight.Action action = Flight.Action.newBuilder().setType(BuildIdentity.ACTION).build();
    CallOptions options =
        CallOptions.DEFAULT.withDeadlineAfter(SECONDS_TO_CONNECT, TimeUnit.SECONDS);
    List<String> answers = new ArrayList<>();
    try {
      ClientCalls.blockingServerStreamingCall(channel, FlightMethods.ACTION, options, action)
          .forEachRemaining(result -> answers.add(result.getBody().toString(UTF_8)));
    } catch (StatusRuntimeException failure) {
      if (Thread.currentThread().isInterrupted()) {
        throw ServerException.cancelled();
      }
      if (failure.getStatus().getCode() != Status.Code.UNIMPLEMENTED) {
        throw failure(failure.getStatus());
      }
    }
    return answers.isEmpty() ? "unknown" : answers.get(0);
  }

  private ServerException failure(Status status) {
    ServerException failure = ServerException.of(status, address);
    if (failure.isUnreachable()) {
      // Else gRPC would fail calls at once, for up to two minutes after the server is back.
      channel.enterIdle();
    }
    return failure;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing depends on when its thread ends.
  private void stopNetwork() {
    network.shutdownGracefully(100, 1000, TimeUnit.MILLISECONDS);
  }

  private static NamedStruct schema(List<DataType> types) {
    return Types.schema(Types.columns(types));
  }
}
