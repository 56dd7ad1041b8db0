package dev.narrows.server;

import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.stub.StreamObserver;
import org.apache.arrow.flight.FlightConstants;

/**
 * gRPC's health check. A server that is stopping takes no calls, so one that answers is serving.
 * Watch is left out, as the protocol allows: it would let anyone hold calls open without a login.
 */
final class Health extends HealthGrpc.HealthImplBase {
  static boolean isAskedBy(MethodDescriptor<?, ?> method) {
    return HealthGrpc.SERVICE_NAME.equals(method.getServiceName());
  }

  @Override
  public void check(HealthCheckRequest request, StreamObserver<HealthCheckResponse> client) {
    if (request.getService().isEmpty() || request.getService().equals(FlightConstants.SERVICE)) {
      client.onNext(HealthCheckResponse.newBuilder().setStatus(ServingStatus.SERVING).build());
      client.onCompleted();
    } else {
      client.onError(Status.NOT_FOUND.asException());
    }
  }
}
