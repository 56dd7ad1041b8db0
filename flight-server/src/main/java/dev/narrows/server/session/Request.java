package dev.narrows.server.session;

import dev.narrows.translator.sql.Command;
import io.substrait.proto.Expression.Literal;
import java.util.List;
import java.util.Optional;

/** A statement, and the values of its parameters. */
public record Request(Statement statement, List<Literal> parameters) {
  public static Request of(Statement statement) {
    return new Request(statement, List.of());
  }

  /** Whether it is for its effect, and has no columns. */
  public boolean isForEffect() {
    return command()
        .filter(found -> found instanceof Command.Change || found instanceof Command.CancelQuery)
        .isPresent();
  }

  /** Whether later statements of its session must see what it did. */
  public boolean changesSession() {
    return command().filter(Command.Change.class::isInstance).isPresent();
  }

  /** Empty for a plan. */
  Optional<Command> command() {
    return statement instanceof Statement.Sql(String text)
        ? Optional.of(Command.parse(text))
        : Optional.empty();
  }

  /** For a query that is a part of this statement. */
  Request withQuery(String sql) {
    return new Request(new Statement.Sql(sql), parameters);
  }
}
