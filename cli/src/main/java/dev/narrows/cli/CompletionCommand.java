package dev.narrows.cli;

import java.io.IOException;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = CompletionCommand.NAME,
    description = "Print the completion script for bash and zsh.")
final class CompletionCommand extends Subcommand {
  static final String NAME = "completion";

  @Spec private CommandSpec command;

  @Override
  void run(Terminal terminal) throws IOException {
    CommandSpec narrows = command.root();
    terminal.print(AutoComplete.bash(narrows.name(), narrows.commandLine()));
  }
}
