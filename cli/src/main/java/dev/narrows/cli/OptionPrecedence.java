package dev.narrows.cli;

import java.lang.reflect.Member;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * Which variables count in one run. A variable gives way to its own option on the command line, and
 * to any that excludes it. It is also passed over where it has no meaning, since one environment
 * serves many commands.
 */
final class OptionPrecedence {
  private static final Pattern EXTENSION = Pattern.compile("\\.(\\w+)(\\.gz|\\.zst)?$");

  private final ParseResult typed;
  private final Devices devices;
  private final Function<String, Optional<String>> variables;

  /** The function gives the value of an option's variable, by the option's name. */
  OptionPrecedence(
      ParseResult typed, Devices devices, Function<String, Optional<String>> variables) {
    this.typed = typed;
    this.devices = devices;
    this.variables = variables;
  }

  boolean admitsVariable(OptionSpec option) {
    if (typed.hasMatchedOption(option)) {
      return false;
    }
    if (option.longestName().equals("--table-option") && isTyped("--table")) {
      return false;
    }
    if (isOf(option, SqlSource.class) || option.longestName().equals("--plan")) {
      return typed.matchedPositionals().isEmpty() && !isTyped("--file") && !isTyped("--plan");
    }
    if (isOf(option, OutputOptions.class)) {
      return admitsForOutput(option);
    }
    if (isOf(option, PlanCommand.class) && option.longestName().equals("--format")) {
      return !(isTyped("--output") && value("--output").toLowerCase(Locale.ROOT).endsWith(".json"));
    }
    return !has("--server") || admitsForClient(option);
  }

  private boolean admitsForClient(OptionSpec option) {
    if (isForOwnEngine(option)) {
      return !usesServer();
    }
    if (isOf(option, SecretOptions.class)) {
      return usesServer() && !isTyped("--token-file") && !isTyped("--password-file");
    }
    if (isOf(option, ConnectionOptions.class)) {
      boolean isPlain = isTyped("--server") && !value("--server").startsWith("grpc+tls:");
      return usesServer() && !(isPlain && option.longestName().startsWith("--tls-"));
    }
    return true;
  }

  /** Only clients read NARROWS_SERVER, so it comes before the variables of an engine. */
  private boolean usesServer() {
    return !has("--data")
        || isTyped("--server")
        || (variables.apply("--server").isPresent()
            && typed.matchedOptions().stream().noneMatch(OptionPrecedence::isForOwnEngine));
  }

  private boolean admitsForOutput(OptionSpec option) {
    return switch (option.longestName()) {
      case "--format" -> !typedOutputTellsFormat();
      case "--exact" -> writesCsv();
      case "--max-rows" -> devices.outputIsTerminal() && value("--output").isEmpty();
      default -> true;
    };
  }

  private boolean writesCsv() {
    String format = isTyped("--format") || !typedOutputTellsFormat() ? value("--format") : "";
    if (!format.isEmpty()) {
      return format.equalsIgnoreCase("csv");
    }
    return value("--output").isEmpty()
        ? !devices.outputIsTerminal()
        : formatOfOutput().equals(Optional.of(OutputFormat.CSV));
  }

  private boolean typedOutputTellsFormat() {
    return isTyped("--output") && formatOfOutput().isPresent();
  }

  private Optional<OutputFormat> formatOfOutput() {
    Matcher name = EXTENSION.matcher(value("--output").toLowerCase(Locale.ROOT));
    return name.find() ? OutputFormat.of(name.group(1)) : Optional.empty();
  }

  private boolean has(String option) {
    return typed.commandSpec().findOption(option) != null;
  }

  private boolean isTyped(String option) {
    return typed.hasMatchedOption(option);
  }

  /** As it was typed, or else from its variable, or else empty. */
  private String value(String option) {
    return isTyped(option)
        ? typed.matchedOption(option).stringValues().getLast()
        : variables.apply(option).orElse("");
  }

  private static boolean isForOwnEngine(OptionSpec option) {
    return isOf(option, DataOptions.class) || isOf(option, EngineOptions.class);
  }

  private static boolean isOf(OptionSpec option, Class<?> options) {
    return ((Member) option.userObject()).getDeclaringClass() == options;
  }
}
