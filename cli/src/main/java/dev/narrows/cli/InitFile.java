package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.cli.script.Script;
import dev.narrows.cli.script.Step;
import dev.narrows.executor.error.QueryException;
import dev.narrows.server.FlightErrors;
import dev.narrows.server.session.SqlEngine;
import dev.narrows.translator.sql.SqlException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** The file of {@code --init}, which defines views for everyone. */
final class InitFile {
  private InitFile() {}

  static void run(Path file, SqlEngine engine) throws IOException {
    Script script =
        new Script(UTF_8.newDecoder().decode(ByteBuffer.wrap(InputFiles.read(file))).toString());
    for (Step step = script.next(); step != null; step = script.next()) {
      String place = "%s, in the statement at line %d: ".formatted(file, step.line());
      if (!(step instanceof Step.Sql statement)) {
        throw new CommandException(place + "this file takes no commands of the shell");
      }
      try {
        engine.define(statement.text());
      } catch (QueryException | SqlException failure) {
        throw new CommandException(
            place + FlightErrors.toFlight(failure).status().description(), failure);
      }
    }
  }
}
