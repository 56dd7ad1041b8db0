package dev.narrows.cli;

import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Gives one run of a command its options from the environment: --spill-dir is NARROWS_SPILL_DIR.
 * The values become arguments, so that they are converted and checked as typed ones are.
 */
final class OptionVariables {
  /** What Kubernetes puts in NAME_PORT for every service, such as narrows or narrows-metrics. */
  private static final Pattern SERVICE_ADDRESS = Pattern.compile("(tcp|udp|sctp)://.*");

  private record Setting(OptionSpec option, String variable, String value) {
    /** A bare number or a flag's value could be anything in a message. */
    boolean isMentionedIn(String message) {
      boolean isTelling = !isFlag(option) && !value.matches("[\\d\\s]*");
      return hasWord(message, option.longestName()) || (isTelling && hasWord(message, value));
    }
  }

  private final Map<String, String> environment;
  private final Devices devices;
  private final List<Setting> used = new ArrayList<>();

  OptionVariables(Terminal terminal) {
    this.environment = terminal.environment();
    this.devices = terminal.devices();
  }

  /** Parses the arguments again, with the variables that they leave room for. */
  ParseResult addTo(ParseResult typed) {
    List<CommandLine> commands = typed.asCommandLineList();
    CommandLine command = commands.getLast();
    List<Setting> settings =
        command.getCommandSpec().options().stream()
            .filter(option -> !option.usageHelp() && !option.versionHelp())
            .flatMap(this::settings)
            .toList();
    OptionPrecedence precedence =
        new OptionPrecedence(
            command.getParseResult(),
            devices,
            option ->
                settings.stream()
                    .filter(setting -> setting.option().longestName().equals(option))
                    .map(Setting::value)
                    .findFirst());
    List<String> added = new ArrayList<>();
    for (Setting setting : settings) {
      if (precedence.admitsVariable(setting.option())) {
        added.add(setting.option().longestName() + "=" + checkedValue(setting, command));
        used.add(setting);
      }
    }
    if (added.isEmpty()) {
      return typed;
    }
    // Right after the subcommand's names, since a "--" further on would end the options.
    List<String> arguments = new ArrayList<>(typed.originalArgs());
    arguments.addAll(commands.size() - 1, added);
    return commands.getFirst().parseArgs(arguments.toArray(String[]::new));
  }

  /** Adds a line for each variable whose option or value the message of a failure speaks of. */
  String withSources(String message) {
    StringBuilder lines = new StringBuilder(message);
    for (Setting setting : used) {
      if (setting.isMentionedIn(message)) {
        lines.append(
            "\n%s was set by %s.".formatted(setting.option().longestName(), setting.variable()));
      }
    }
    return lines.toString();
  }

  /** An option that may be repeated has a value on each line, and in NAME_1, NAME_2 and so on. */
  private Stream<Setting> settings(OptionSpec option) {
    String name = variable(option);
    if (!option.isMultiValue()) {
      return Stream.ofNullable(environment.get(name))
          .filter(value -> !(name.endsWith("_PORT") && SERVICE_ADDRESS.matcher(value).matches()))
          .map(value -> new Setting(option, name, value));
    }
    return environment.entrySet().stream()
        .filter(entry -> entry.getKey().matches(name + "(_\\d+)?"))
        .sorted(
            Map.Entry.comparingByKey(
                Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder())))
        .flatMap(
            entry ->
                lines(entry.getValue()).map(line -> new Setting(option, entry.getKey(), line)));
  }

  private static String variable(OptionSpec option) {
    Variable own = ((AnnotatedElement) option.userObject()).getAnnotation(Variable.class);
    return own != null
        ? own.value()
        : "NARROWS_" + option.longestName().substring(2).replace('-', '_').toUpperCase(Locale.ROOT);
  }

  private static Stream<String> lines(String text) {
    return text.isBlank() ? Stream.of(text) : text.lines().filter(line -> !line.isBlank());
  }

  private static String checkedValue(Setting setting, CommandLine command) {
    // An empty one is often a look-up that failed, and the default may be wider than was meant.
    if (setting.value().isBlank()) {
      throw new ParameterException(
          command, setting.variable() + " is empty. Give it a value, or unset it");
    }
    if (!isFlag(setting.option())) {
      return setting.value();
    }
    return switch (setting.value().strip().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "1" -> "true";
      case "false", "no", "off", "0" -> "false";
      default ->
          throw new ParameterException(
              command,
              "%s takes true or false, not '%s'".formatted(setting.variable(), setting.value()));
    };
  }

  private static boolean isFlag(OptionSpec option) {
    return option.typeInfo().isBoolean();
  }

  private static boolean hasWord(String text, String word) {
    return Pattern.compile("(?<![\\w-])" + Pattern.quote(word) + "(?![\\w-])").matcher(text).find();
  }
}
