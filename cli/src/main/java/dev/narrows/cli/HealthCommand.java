package dev.narrows.cli;

import com.google.common.base.Throwables;
import io.grpc.ManagedChannel;
import io.grpc.StatusRuntimeException;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.health.v1.HealthGrpc;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "health", description = "Exit with 0 if a server is serving. It needs no login.")
final class HealthCommand extends Subcommand {
  private static final int MOST_SECONDS = 10;

  @Mixin private ConnectionOptions connectionOptions;

  @Override
  void run(Terminal terminal) throws IOException {
    ManagedChannel channel = connectionOptions.channel(this);
    try {
      ServingStatus status =
          HealthGrpc.newBlockingStub(channel)
              .withDeadlineAfter(MOST_SECONDS, TimeUnit.SECONDS)
              .check(HealthCheckRequest.getDefaultInstance())
              .getStatus();
      if (status != ServingStatus.SERVING) {
        throw new CommandException("The server says " + status);
      }
      terminal.print(status + "\n");
    } catch (StatusRuntimeException failure) {
      throw new CommandException(
          "The server at %s is unavailable: %s"
              .formatted(channel.authority(), Throwables.getRootCause(failure).getMessage()),
          failure);
    } finally {
      channel.shutdownNow();
    }
  }
}
