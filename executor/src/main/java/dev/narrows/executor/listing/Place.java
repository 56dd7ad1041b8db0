package dev.narrows.executor.listing;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a path has led.
 *
 * @param parent the folder that it was reached from, which after a link is not the one it lies in
 * @param spelling the way here in the query's own words. A refusal shows nothing else.
 * @param version null if nothing is there
 * @param partitions the {@code key=value} folders on the way, including this one
 */
record Place(
    @Nullable Place parent,
    String spelling,
    FileAddress address,
    @Nullable FileVersion version,
    boolean permitted,
    List<String> partitions) {
  /** For a place on a disk. It has no links. */
  Path path() {
    return ((FileAddress.OnDisk) address).path();
  }

  Place child(String name, FileAddress at, @Nullable FileVersion found, boolean isPermitted) {
    boolean isPartition =
        found != null && found.kind() == FileVersion.Kind.FOLDER && FileNames.isPartition(name);
    List<String> way =
        isPartition ? Stream.concat(partitions.stream(), Stream.of(name)).toList() : partitions;
    return new Place(this, spell(name), at, found, isPermitted, way);
  }

  boolean is(FileVersion.Kind kind) {
    return version != null && version.kind() == kind;
  }

  boolean isFolder() {
    return is(FileVersion.Kind.FOLDER);
  }

  /** The last name on the way. */
  String name() {
    return spelling.substring(spelling.lastIndexOf('/') + 1);
  }

  String spell(String child) {
    return spelling.isEmpty() || spelling.endsWith("/") ? spelling + child : spelling + "/" + child;
  }

  /** Whether a link has led back to a folder on the way here, no earlier than the given one. */
  boolean loopsWithin(Place top) {
    for (Place step = this;
        step.parent != null && !step.spelling.equals(top.spelling);
        step = step.parent) {
      if (step.parent.address.equals(address)) {
        return true;
      }
    }
    return false;
  }

  Place requirePermitted() {
    if (!permitted) {
      throw FileErrors.denied(spelling);
    }
    return this;
  }
}
