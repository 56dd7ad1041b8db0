package dev.narrows.cli;

import com.google.common.collect.ImmutableSet;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways to write rows. */
enum OutputFormat {
  TABLE("txt"),
  VERTICAL,
  CSV("csv"),
  JSON("json", "jsonl", "ndjson"),
  ARROW("arrow", "arrows", "feather", "ipc"),
  PARQUET("parquet", "parq", "pq");

  private final ImmutableSet<String> extensions;

  OutputFormat(String... extensions) {
    this.extensions = ImmutableSet.copyOf(extensions);
  }

  /** The extension is in lower case, without its dot. */
  static Optional<OutputFormat> of(String extension) {
    return Stream.of(values()).filter(format -> format.extensions.contains(extension)).findFirst();
  }

  /** Whether it is laid out for people to read. */
  boolean isAligned() {
    return this == TABLE || this == VERTICAL;
  }

  boolean isText() {
    return this != ARROW && this != PARQUET;
  }
}
