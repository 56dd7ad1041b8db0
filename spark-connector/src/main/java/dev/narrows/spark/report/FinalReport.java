package dev.narrows.spark.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where the coverage goes when the application ends.
 *
 * @param file on the driver's machine, or empty
 */
public record FinalReport(boolean isLogged, String file) {
  public static final FinalReport NONE = new FinalReport(false, "");

  private static final Logger LOG = LoggerFactory.getLogger(FinalReport.class);

  /** What any query has asked for holds, and the latest file. */
  public FinalReport and(FinalReport later) {
    return new FinalReport(isLogged || later.isLogged, later.file.isEmpty() ? file : later.file);
  }

  public void deliver(CoverageReport report) {
    // Spark's shells and PySpark show nothing below a warning.
    if (isLogged) {
      LOG.warn("{}", report);
    }
    if (file.isEmpty()) {
      return;
    }
    try {
      Path path = Path.of(file).toAbsolutePath();
      Files.createDirectories(path.resolve("..").normalize());
      Files.writeString(path, report.toString());
    } catch (IOException | InvalidPathException failure) {
      LOG.warn("Narrows could not write {}: {}\n{}", file, failure, report);
    }
  }
}
