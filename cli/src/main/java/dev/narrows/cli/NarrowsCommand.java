package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.server.FlightErrors;
import dev.narrows.server.NarrowsServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The top of the command line: the list of subcommands, and how their failures are reported. */
@Command(
    name = "narrows",
    description = "Runs SQL and Substrait on files, here or as an Arrow Flight server.",
    synopsisSubcommandLabel = "COMMAND",
    versionProvider = NarrowsCommand.Version.class,
    footer = {
      "%nStart with 'narrows demo'. 'narrows COMMAND --help' tells more.",
      "Options can come from the environment: --spill-dir is NARROWS_SPILL_DIR."
    })
final class NarrowsCommand {
  private static final List<Class<?>> SUBCOMMANDS =
      List.of(
          DemoCommand.class,
          ServeCommand.class,
          HealthCommand.class,
          SqlCommand.class,
          PlanCommand.class,
          RunCommand.class,
          ExplainCommand.class,
          ValidateCommand.class,
          GenerateCommand.class,
          CompletionCommand.class);

  private static final int FAILED = 1;

  /** What a shell reports of a program that SIGPIPE ended. */
  private static final int OUTPUT_CLOSED = 141;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  final Terminal terminal;
  private final OptionVariables variables;

  private NarrowsCommand(Terminal terminal) {
    this.terminal = terminal;
    this.variables = new OptionVariables(terminal);
  }

  /** Returns the exit status: 0, 1 if the work failed, or 2 if the command line is wrong. */
  static int run(Terminal terminal, String... arguments) {
    NarrowsCommand narrows = new NarrowsCommand(terminal);
    CommandLine commandLine = new CommandLine(narrows);
    for (Class<?> type : SUBCOMMANDS) {
      commandLine.addSubcommand(subcommand(type, List.of(arguments)));
    }
    return commandLine
        .setOut(new PrintWriter(terminal.out(), true, UTF_8))
        .setErr(new PrintWriter(terminal.err(), true, UTF_8))
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionStrategy(narrows::execute)
        .setParameterExceptionHandler((mistake, _) -> narrows.reportUsage(mistake))
        .setExecutionExceptionHandler((failure, command, _) -> narrows.report(failure, command))
        .execute(arguments);
  }

  /** Reading a command's options is slow, so one that will not run has only its line of help. */
  private static CommandLine subcommand(Class<?> type, List<String> arguments) {
    Command about = Objects.requireNonNull(type.getAnnotation(Command.class));
    if (arguments.contains(about.name()) || arguments.contains(CompletionCommand.NAME)) {
      return new CommandLine(type);
    }
    CommandSpec outline = CommandSpec.create().name(about.name());
    outline.usageMessage().description(about.description());
    return new CommandLine(outline);
  }

  private int execute(ParseResult typed) {
    Integer statusOfHelp = CommandLine.executeHelpRequest(typed);
    return statusOfHelp != null
        ? statusOfHelp
        : new CommandLine.RunLast().execute(variables.addTo(typed));
  }

  private int reportUsage(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    PrintWriter errors = command.getErr();
    errors.print(complaint(mistake.getMessage()));
    if (command.getSubcommands().isEmpty()) {
      errors.println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
    } else {
      command.usage(errors);
    }
    errors.flush();
    return CommandLine.ExitCode.USAGE;
  }

  private int report(Exception failure, CommandLine command) {
    if (failure instanceof IOException && "Broken pipe".equals(failure.getMessage())) {
      return OUTPUT_CLOSED;
    }
    command.getErr().print(complaint(describe(failure)));
    command.getErr().flush();
    return FAILED;
  }

  private String complaint(@Nullable String message) {
    return Terminal.visibleLines("narrows: " + variables.withSources(String.valueOf(message)));
  }

  private static @Nullable String describe(Exception failure) {
    return switch (failure) {
      case NoSuchFileException missing -> missing.getFile() + " does not exist";
      case AccessDeniedException denied -> "Permission denied for " + denied.getFile();
      case FileAlreadyExistsException present when present.getReason() == null ->
          present.getFile() + " already exists";
      case CharacterCodingException _ -> "The input is not UTF-8 text";
      case CommandException _, IOException _ -> failure.getMessage();
      default -> FlightErrors.toFlight(failure).status().description();
    };
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Narrows " + NarrowsServer.version()};
    }
  }
}
