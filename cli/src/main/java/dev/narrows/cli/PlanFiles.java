package dev.narrows.cli;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.TypeRegistry;
import com.google.protobuf.util.JsonFormat;
import dev.narrows.executor.PlanningThread;
import dev.narrows.executor.substrait.PlanParser;
import dev.narrows.extensions.NarrowsMessages;
import dev.narrows.server.session.Statement;
import java.io.IOException;
import java.nio.file.Path;

/** Substrait plans as files: binary protobuf, or its JSON form. */
final class PlanFiles {
  private PlanFiles() {}

  static Statement read(Path file, Terminal terminal) throws IOException {
    return new Statement.Substrait(ByteString.copyFrom(bytes(file, terminal)));
  }

  static byte[] bytes(Path file, Terminal terminal) throws IOException {
    return file.toString().equals("-") ? terminal.in().readAllBytes() : InputFiles.read(file);
  }

  static String toJson(byte[] plan) {
    return PlanningThread.call(
        () -> {
          try {
            return JsonFormat.printer()
                    .usingTypeRegistry(TypeRegistry.newBuilder().add(NarrowsMessages.all()).build())
                    .print(PlanParser.parse(plan))
                + "\n";
          } catch (InvalidProtocolBufferException failure) {
            throw new CommandException(
                "The plan has no JSON form: " + failure.getMessage(), failure);
          }
        });
  }
}
