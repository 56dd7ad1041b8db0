package dev.narrows.spark.golden;

import dev.narrows.spark.differential.CaseFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The statements of one of Spark's golden files, and the settings under which Spark runs them. */
public record GoldenFile(String name, Map<String, String> settings, List<String> statements) {
  private static final Pattern STATEMENT =
      Pattern.compile("(?ms)^-- !query\\n(.*?)\\n-- !query schema$");
  private static final Pattern DIRECTIVE = Pattern.compile("(?m)^--(SET|IMPORT) (.*)$");

  /** These need Python or classes of Spark's own tests. */
  private static final Pattern LEFT_OUT = Pattern.compile("^(udf|udaf|udtf)/");

  public static List<GoldenFile> in(Path folder, String pattern) throws IOException {
    Path inputs = folder.resolve("inputs");
    List<GoldenFile> files = new ArrayList<>();
    for (Path input : CaseFiles.in(inputs, pattern)) {
      String name = inputs.relativize(input).toString();
      Path results = folder.resolve("results").resolve(name + ".out");
      if (Files.exists(results) && !LEFT_OUT.matcher(name).find()) {
        Map<String, String> settings = new HashMap<>(settingsOfFolder(name));
        readSettings(inputs, input, settings);
        files.add(
            new GoldenFile(
                name,
                settings,
                STATEMENT
                    .matcher(Files.readString(results))
                    .results()
                    .map(match -> match.group(1))
                    .toList()));
      }
    }
    return files;
  }

  private static Map<String, String> settingsOfFolder(String name) {
    return Map.of(
        "spark.sql.session.timeZone",
        "America/Los_Angeles",
        "spark.sql.ansi.enabled",
        Boolean.toString(!name.startsWith("nonansi/")),
        "spark.sql.legacy.interval.enabled",
        Boolean.toString(name.startsWith("postgreSQL/")),
        "spark.sql.timestampType",
        name.startsWith("timestampNTZ/") ? "TIMESTAMP_NTZ" : "TIMESTAMP_LTZ");
  }

  private static void readSettings(Path inputs, Path input, Map<String, String> settings)
      throws IOException {
    Matcher directive = DIRECTIVE.matcher(Files.readString(input));
    while (directive.find()) {
      if (directive.group(1).equals("IMPORT")) {
        Map<String, String> imported = new HashMap<>();
        readSettings(inputs, inputs.resolve(directive.group(2).strip()), imported);
        imported.forEach(settings::putIfAbsent);
        continue;
      }
      for (String assignment : directive.group(2).split(",", -1)) {
        String[] parts = assignment.split("=", 2);
        settings.put(parts[0].strip(), parts[1].strip());
      }
    }
  }
}
