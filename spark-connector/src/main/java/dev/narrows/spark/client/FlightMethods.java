package dev.narrows.spark.client;

import io.grpc.MethodDescriptor;
import io.grpc.protobuf.ProtoUtils;
import org.apache.arrow.flight.impl.Flight;

/** The two methods of Flight that the connector calls. */
final class FlightMethods {
  private static final String SERVICE = "arrow.flight.protocol.FlightService/";

  static final MethodDescriptor<Flight.Action, Flight.Result> ACTION =
      MethodDescriptor.newBuilder(
              ProtoUtils.marshaller(Flight.Action.getDefaultInstance()),
              ProtoUtils.marshaller(Flight.Result.getDefaultInstance()))
          .setType(MethodDescriptor.MethodType.SERVER_STREAMING)
          .setFullMethodName(SERVICE + "DoAction")
          .build();

  static final MethodDescriptor<Flight.FlightData, Reply> EXCHANGE =
      MethodDescriptor.newBuilder(
              ProtoUtils.marshaller(Flight.FlightData.getDefaultInstance()), new Reply.Parser())
          .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
          .setFullMethodName(SERVICE + "DoExchange")
          .build();

  private FlightMethods() {}
}
