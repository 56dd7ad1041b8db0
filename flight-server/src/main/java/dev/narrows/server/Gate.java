package dev.narrows.server;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.server.access.Logins;
import dev.narrows.server.access.Tls;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.Grpc;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.apache.arrow.flight.grpc.StatusUtils;

/** What every call passes first, whatever its method: it finds the user, or turns the call away. */
final class Gate implements ServerInterceptor {
  private static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

  private final ServerSettings settings;
  private final Logins logins;
  private final OpenCalls calls;

  Gate(ServerSettings settings, OpenCalls calls) {
    this.settings = settings;
    this.logins = new Logins(settings.credentials());
    this.calls = calls;
  }

  @Override
  public <Q, A> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, A> stream, Metadata headers, ServerCallHandler<Q, A> next) {
    // A probe has no secret, and learns only what connecting would tell it.
    if (Health.isAskedBy(stream.getMethodDescriptor())) {
      return next.startCall(stream, headers);
    }
    InetSocketAddress peer =
        (InetSocketAddress)
            Objects.requireNonNull(stream.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR));
    Logins.Login login;
    Call call;
    try {
      login =
          settings.credentials().isEmpty()
              ? new Logins.Login(certifiedName(stream), Optional.empty())
              : logins.check(headers.get(AUTHORIZATION), peer.getHostString());
      call = new Call(login.user(), peer, new SessionCookie(headers), Context.current());
      calls.add(call);
    } catch (QueryException refusal) {
      stream.close(
          StatusUtils.toGrpcStatus(FlightErrors.toFlight(refusal).status()), new Metadata());
      return new ServerCall.Listener<>() {};
    }
    ServerCall<Q, A> answering = new Answer<>(stream, call, login.newToken());
    return Contexts.interceptCall(
        Context.current().withValue(Call.KEY, call), answering, headers, next);
  }

  /** The subject of the client's certificate, or nothing where none is asked for. */
  private String certifiedName(ServerCall<?, ?> stream) {
    if (settings.tls().flatMap(Tls::clientAuthority).isEmpty()) {
      return "";
    }
    try {
      SSLSession session =
          Objects.requireNonNull(stream.getAttributes().get(Grpc.TRANSPORT_ATTR_SSL_SESSION));
      return session.getPeerPrincipal().getName();
    } catch (SSLPeerUnverifiedException failure) {
      throw new QueryException(
          ErrorCode.UNAUTHENTICATED, "This server needs a client certificate.", failure);
    }
  }

  /**
   * Adds any new token or cookie to a call's answer, and notes when only the client can end the
   * call.
   */
  private static final class Answer<Q, A> extends SimpleForwardingServerCall<Q, A> {
    private final Call call;
    private final Optional<String> tokenToGive;
    private boolean headersSent;

    Answer(ServerCall<Q, A> stream, Call call, Optional<String> token) {
      super(stream);
      this.call = call;
      this.tokenToGive = token;
    }

    @Override
    public void sendHeaders(Metadata headers) {
      tokenToGive.ifPresent(token -> headers.put(AUTHORIZATION, "Bearer " + token));
      call.cookie().answerIn(headers);
      headersSent = true;
      super.sendHeaders(headers);
    }

    @Override
    public void close(Status status, Metadata trailers) {
      // Clients look for both in the headers, so those are sent even where no message is.
      if (!headersSent && (tokenToGive.isPresent() || call.cookie().hasAnswer())) {
        sendHeaders(new Metadata());
      }
      call.setWaitingForClient(true);
      super.close(
          FlightErrors.withCode(status, getMethodDescriptor().getBareMethodName()), trailers);
    }
  }
}
