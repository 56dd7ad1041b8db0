package dev.narrows.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every subcommand is given. Picocli fills in the annotated fields after construction. */
@Command(sortOptions = false, sortSynopsis = false, usageHelpAutoWidth = true)
abstract class Subcommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  abstract void run(Terminal terminal) throws IOException, InterruptedException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    JvmSetup.apply();
    run(((NarrowsCommand) spec.root().userObject()).terminal);
    return CommandLine.ExitCode.OK;
  }

  final ParameterException usageError(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
