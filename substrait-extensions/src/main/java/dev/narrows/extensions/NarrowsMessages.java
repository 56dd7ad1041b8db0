package dev.narrows.extensions;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import dev.narrows.extensions.proto.Input;
import dev.narrows.extensions.proto.SparkScan;
import java.util.List;
import java.util.stream.Stream;

/** The messages of ours that a plan may pack, which its JSON form spells out. */
public final class NarrowsMessages {
  private NarrowsMessages() {}

  public static List<Descriptor> all() {
    return Stream.of(Input.getDescriptor(), SparkScan.getDescriptor())
        .map(Descriptor::getFile)
        .map(FileDescriptor::getMessageTypes)
        .flatMap(List::stream)
        .toList();
  }
}
