package dev.narrows.cli;

import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.executor.substrait.Validator;
import dev.narrows.server.session.SqlEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "validate",
    description = {
      "List all that keeps a Substrait plan from running, each with its place.",
      "Without --data or --table, a table that is not found is taken to be as the plan says."
    })
final class ValidateCommand extends Subcommand {
  @Parameters(
      paramLabel = "PLAN",
      description = "A file of binary or JSON Substrait; - for standard input.")
  private Path plan;

  @Mixin private DataOptions dataOptions;

  @Override
  void run(Terminal terminal) throws IOException {
    byte[] bytes = PlanFiles.bytes(plan, terminal);
    DataSources sources = dataOptions.sources(this).unrestricted();
    List<QueryException> found;
    try (SqlEngine engine =
        dataOptions.open(sources, EngineSettings.defaults().withCacheBytes(0))) {
      found = engine.engine().snapshot().validate(bytes);
    }
    List<QueryException> faults =
        found.stream()
            .filter(fault -> dataOptions.anyGiven() || fault.code() != ErrorCode.TABLE_NOT_FOUND)
            .toList();
    for (QueryException fault : faults) {
      terminal.print(Terminal.visible(fault.code() + ": " + fault.getMessage()) + "\n");
    }
    if (!faults.isEmpty()) {
      throw new CommandException(
          "The plan has %d fault%s%s"
              .formatted(
                  faults.size(),
                  faults.size() == 1 ? "" : "s",
                  found.size() == Validator.MOST_FAULTS ? " or more" : ""));
    }
    terminal.print(
        found.isEmpty()
            ? "The plan is valid\n"
            : "The plan is valid as far as can be told without its tables. --data gives them.\n");
  }
}
