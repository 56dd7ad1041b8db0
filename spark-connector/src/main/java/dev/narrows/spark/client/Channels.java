package dev.narrows.spark.client;

import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.MetadataUtils;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Sets up gRPC for an address, without native libraries. */
final class Channels {
  private static final String INVALID_ADDRESS = "INVALID_ADDRESS";

  /** What the server may send on each call before the task reads any of it. */
  private static final int WINDOW_BYTES = 2 << 20;

  /** Calls have no deadline, so only a ping finds a server whose machine has vanished. */
  private static final int SECONDS_BEFORE_PING = 30;

  /** Longer than any pause of a server's garbage collector. */
  private static final int SECONDS_FOR_PING = 120;

  private Channels() {}

  static ManagedChannel open(ServerAddress address, EventLoopGroup network) {
    URI url = parse(address);
    NettyChannelBuilder channel =
        NettyChannelBuilder.forAddress(url.getHost(), url.getPort())
            .channelType(NioSocketChannel.class)
            .eventLoopGroup(network)
            .directExecutor()
            .disableRetry()
            .disableServiceConfigLookUp()
            .flowControlWindow(WINDOW_BYTES)
            .maxInboundMessageSize(Integer.MAX_VALUE)
            .keepAliveTime(SECONDS_BEFORE_PING, TimeUnit.SECONDS)
            .keepAliveTimeout(SECONDS_FOR_PING, TimeUnit.SECONDS);
    if (url.getScheme().equals("grpc+tls")) {
      channel.sslContext(tls(address.tls()));
    } else if (address.tls().equals(ServerAddress.Tls.NONE)) {
      channel.usePlaintext();
    } else {
      throw new ServerException(
          INVALID_ADDRESS,
          "TLS files are set, but %s does not begin with grpc+tls://".formatted(address));
    }
    if (address.token() != null) {
      Metadata headers = new Metadata();
      headers.put(
          Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER),
          "Bearer " + address.token().strip());
      channel.intercept(MetadataUtils.newAttachHeadersInterceptor(headers));
    }
    return channel.build();
  }

  private static URI parse(ServerAddress address) {
    try {
      URI url = new URI(address.url().strip());
      if (List.of("grpc", "grpc+tcp", "grpc+tls").contains(String.valueOf(url.getScheme()))
          && url.getPort() > 0
          && url.getPort() <= Character.MAX_VALUE) {
        return url;
      }
      throw notAnAddress(address);
    } catch (URISyntaxException malformed) {
      throw notAnAddress(address);
    }
  }

  private static ServerException notAnAddress(ServerAddress address) {
    return new ServerException(
        INVALID_ADDRESS, "'%s' is not grpc://host:port or grpc+tls://host:port".formatted(address));
  }

  private static SslContext tls(ServerAddress.Tls files) {
    try {
      SslContextBuilder tls =
          GrpcSslContexts.configure(SslContextBuilder.forClient(), SslProvider.JDK);
      if (files.trustedCertificates() != null) {
        tls.trustManager(new File(files.trustedCertificates()));
      }
      if (files.clientCertificate() != null && files.clientKey() != null) {
        tls.keyManager(new File(files.clientCertificate()), new File(files.clientKey()));
      } else if (files.clientCertificate() != null || files.clientKey() != null) {
        throw new IllegalArgumentException("A client certificate and its key go together");
      }
      return tls.build();
    } catch (IOException | IllegalArgumentException failure) {
      throw new ServerException(INVALID_ADDRESS, "TLS cannot be set up: " + failure.getMessage());
    }
  }
}
