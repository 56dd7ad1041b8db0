package dev.narrows.spark.translator.relation;

import com.google.protobuf.Any;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.narrows.extensions.proto.Input;
import dev.narrows.extensions.proto.SparkScan;
import io.substrait.proto.Plan;
import io.substrait.proto.ReadRel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;

/** Puts the rows that would be sent with a plan into it, so that it runs without Spark. */
public final class InlinedInputs {
  private final List<ReadRel> tables = new ArrayList<>();

  /** The inputs are added in their order. */
  public void add(Iterator<InternalRow> rows, List<DataType> types) {
    tables.add(ReadRel.newBuilder().setVirtualTable(Sources.table(rows, types)).build());
  }

  public void add(SparkScan files) {
    ReadRel.Builder read = ReadRel.newBuilder();
    read.getExtensionTableBuilder().setDetail(Any.pack(files));
    tables.add(read.build());
  }

  public byte[] into(byte[] plan) throws IOException {
    CodedInputStream bytes = CodedInputStream.newInstance(plan);
    // The plan is our own, and the default stops at a few dozen operators.
    bytes.setRecursionLimit(Integer.MAX_VALUE);
    return inline(Plan.parseFrom(bytes)).toByteArray();
  }

  private Message inline(Message message) throws InvalidProtocolBufferException {
    if (message instanceof ReadRel read) {
      Any detail = read.getExtensionTable().getDetail();
      return detail.is(Input.class)
          ? read.toBuilder()
              .clearExtensionTable()
              .mergeFrom(tables.get(detail.unpack(Input.class).getIndex()))
              .build()
          : read;
    }
    Message.Builder copy = message.toBuilder();
    for (FieldDescriptor field : message.getAllFields().keySet()) {
      if (field.getJavaType() != FieldDescriptor.JavaType.MESSAGE) {
        continue;
      }
      if (field.isRepeated()) {
        for (int index = 0; index < message.getRepeatedFieldCount(field); index++) {
          copy.setRepeatedField(
              field, index, inline((Message) message.getRepeatedField(field, index)));
        }
      } else {
        copy.setField(field, inline((Message) message.getField(field)));
      }
    }
    return copy.build();
  }
}
