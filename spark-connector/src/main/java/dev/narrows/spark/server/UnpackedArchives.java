package dev.narrows.spark.server;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkFiles;

/** Where Spark has unpacked the application's archives, which it does before it starts plugins. */
final class UnpackedArchives {
  private static final String ARCHIVES = "spark.archives";

  private UnpackedArchives() {}

  static boolean areGiven(SparkConf conf) {
    return names(conf, ARCHIVES).findAny().isPresent();
  }

  /** Each archive's folder, and those directly in it. */
  static List<Path> folders(SparkConf conf) {
    // YARN unpacks them itself, into the container's working folder.
    return Stream.concat(
            names(conf, ARCHIVES).map(name -> new File(SparkFiles.get(name))),
            names(conf, "spark.yarn.dist.archives").map(File::new))
        .flatMap(UnpackedArchives::withSubfolders)
        .map(File::toPath)
        .toList();
  }

  /** What follows a "#", or else the name of the file. */
  private static Stream<String> names(SparkConf conf, String setting) {
    return Stream.of(conf.get(setting, "").split(",", -1))
        .map(address -> address.strip().replaceFirst(".*[/#]", ""))
        .filter(name -> !name.isEmpty());
  }

  private static Stream<File> withSubfolders(File folder) {
    File[] inside = folder.listFiles(File::isDirectory);
    return inside == null
        ? Stream.empty()
        : Stream.concat(Stream.of(folder), Stream.of(inside).sorted());
  }
}
