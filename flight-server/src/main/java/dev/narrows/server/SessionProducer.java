package dev.narrows.server;

import com.google.common.collect.Maps;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.server.session.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.flight.CloseSessionRequest;
import org.apache.arrow.flight.CloseSessionResult;
import org.apache.arrow.flight.GetSessionOptionsRequest;
import org.apache.arrow.flight.GetSessionOptionsResult;
import org.apache.arrow.flight.NoOpSessionOptionValueVisitor;
import org.apache.arrow.flight.SessionOptionValue;
import org.apache.arrow.flight.SessionOptionValueFactory;
import org.apache.arrow.flight.SetSessionOptionsRequest;
import org.apache.arrow.flight.SetSessionOptionsResult;
import org.apache.arrow.flight.SetSessionOptionsResult.ErrorValue;
import org.apache.arrow.memory.BufferAllocator;

/** Flight's calls about a session. */
abstract class SessionProducer extends CatalogProducer {
  SessionProducer(Sessions sessions, BufferAllocator allocator) {
    super(sessions, allocator);
  }

  @Override
  public void setSessionOptions(
      SetSessionOptionsRequest request,
      CallContext context,
      StreamListener<SetSessionOptionsResult> client) {
    Map<String, SessionOptionValue> options = request.getSessionOptions();
    // The others can only stay as they are, which needs no session.
    boolean lasts = options.keySet().stream().anyMatch(Settings::isTimeZone);
    Settings settings = (lasts ? sessions().lasting().session() : session()).settings();
    Map<String, SetSessionOptionsResult.Error> errors = new HashMap<>();
    options.forEach(
        (name, value) -> {
          try {
            settings.set(name, textOf(value));
          } catch (QueryException _) {
            ErrorValue error =
                Settings.exists(name) ? ErrorValue.INVALID_VALUE : ErrorValue.INVALID_NAME;
            errors.put(name, new SetSessionOptionsResult.Error(error));
          }
        });
    reply(new SetSessionOptionsResult(errors), client);
  }

  @Override
  public void getSessionOptions(
      GetSessionOptionsRequest request,
      CallContext context,
      StreamListener<GetSessionOptionsResult> client) {
    Map<String, SessionOptionValue> options =
        Maps.transformValues(
            session().settings().all(),
            value -> SessionOptionValueFactory.makeSessionOptionValue(value));
    reply(new GetSessionOptionsResult(options), client);
  }

  @Override
  public void closeSession(
      CloseSessionRequest request, CallContext context, StreamListener<CloseSessionResult> client) {
    sessions().closeCurrent();
    reply(new CloseSessionResult(CloseSessionResult.Status.CLOSED), client);
  }

  static <T> void reply(T result, StreamListener<T> client) {
    client.onNext(result);
    client.onCompleted();
  }

  /** An option without a value goes back to its default. */
  private static Optional<String> textOf(SessionOptionValue value) {
    if (value.isEmpty()) {
      return Optional.empty();
    }
    String text =
        value.acceptVisitor(
            new NoOpSessionOptionValueVisitor<String>() {
              @Override
              public String visit(String given) {
                return given;
              }
            });
    if (text == null) {
      throw new QueryException(ErrorCode.INVALID_VALUE, "A setting takes text");
    }
    return Optional.of(text);
  }
}
