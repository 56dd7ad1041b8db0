package dev.narrows.spark.differential;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files of a suite. */
public final class CaseFiles {
  private CaseFiles() {}

  /** Those under the folder in whose path the pattern is found, in order. */
  public static List<Path> in(Path folder, String pattern) throws IOException {
    Predicate<String> wanted = Pattern.compile(pattern).asPredicate();
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(
              file -> Files.isRegularFile(file) && wanted.test(folder.relativize(file).toString()))
          .sorted()
          .toList();
    }
  }
}
