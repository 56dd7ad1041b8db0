package dev.narrows.server;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.narrows.executor.substrait.MessageMapper;
import dev.narrows.extensions.proto.Input;
import io.substrait.proto.Plan;
import io.substrait.proto.ReadRel;
import java.util.List;

/** Makes plans that read inputs, which SQL has no way to name. */
final class InputPlans {
  private InputPlans() {}

  /** The plan, with each read of one of these tables as the input at that table's position. */
  static ByteString reading(List<String> tables, ByteString plan)
      throws InvalidProtocolBufferException {
    return MessageMapper.map(
            Plan.parseFrom(plan),
            message -> message instanceof ReadRel read ? asInput(read, tables) : message)
        .toByteString();
  }

  private static ReadRel asInput(ReadRel read, List<String> tables) {
    int index = tables.indexOf(String.join(".", read.getNamedTable().getNamesList()));
    if (index < 0) {
      return read;
    }
    Any input = Any.pack(Input.newBuilder().setIndex(index).build());
    return read.toBuilder()
        .setExtensionTable(ReadRel.ExtensionTable.newBuilder().setDetail(input))
        .build();
  }
}
