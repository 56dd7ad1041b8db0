package dev.narrows.executor.substrait;

import com.google.common.base.CaseFormat;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.util.JsonFormat;
import dev.narrows.extensions.NarrowsMessages;
import io.substrait.proto.Plan;
import io.substrait.proto.SimpleExtensionURN;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a plan's JSON form, into the message that its binary form would give. Protobuf's own reader
 * converts the scalars, but cannot read the whole: it stops at 100 levels, and rejects both the
 * fields of other versions and any hint whose type it has not been given.
 */
final class JsonPlanReader {
  /** A URI's declaration is read as a URN's. */
  private static final Map<String, String> URI_FIELDS =
      Map.of(
          "uri",
          "urn",
          "extensionUriAnchor",
          "extensionUrnAnchor",
          "extension_uri_anchor",
          "extensionUrnAnchor");

  /** These got a side in 0.54, and kept their numbers. */
  private static final Map<String, String> FORMER_JOIN_TYPES =
      Map.of(
          "JOIN_TYPE_SEMI", "JOIN_TYPE_LEFT_SEMI",
          "JOIN_TYPE_ANTI", "JOIN_TYPE_LEFT_ANTI",
          "JOIN_TYPE_SINGLE", "JOIN_TYPE_LEFT_SINGLE");

  private final JsonReader json;

  private JsonPlanReader(String text) {
    json = new JsonReader(new StringReader(text));
    json.setStrictness(Strictness.STRICT);
    // A message in a list takes two levels, and our own count must be the first to run out.
    json.setNestingLimit(2 * PlanParser.MAX_NESTING + 4);
  }

  static Plan read(String text) {
    JsonPlanReader reader = new JsonPlanReader(text);
    Plan.Builder plan = Plan.newBuilder();
    try {
      reader.readMessage(plan, 0);
      // A strict reader fails here if anything follows the plan.
      JsonToken _ = reader.json.peek();
    } catch (IOException | JsonParseException | IllegalStateException | NumberFormatException e) {
      String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw Refusal.invalid("The text is not a Substrait plan in JSON: " + cause);
    }
    return plan.build();
  }

  private Message readMessage(Message.Builder message, int depth) throws IOException {
    if (depth > PlanParser.MAX_NESTING) {
      throw Refusal.tooDeep();
    }
    if (message instanceof Any.Builder) {
      return readPacked();
    }
    UnknownFieldSet.Builder others = UnknownFieldSet.newBuilder();
    json.beginObject();
    while (json.hasNext()) {
      String name = json.nextName();
      FieldDescriptor field =
          findField(
              message.getDescriptorForType(),
              message instanceof SimpleExtensionURN.Builder
                  ? URI_FIELDS.getOrDefault(name, name)
                  : name);
      if (json.peek() == JsonToken.NULL) {
        json.nextNull();
      } else if (field == null) {
        readOtherField(message.getDescriptorForType(), name, others, depth);
      } else if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
        readMessageField(message, field, depth);
      } else if (field.getJavaType() == FieldDescriptor.JavaType.ENUM
          && json.peek() == JsonToken.STRING) {
        readEnumField(message, field, others);
      } else {
        setScalar(message, field, JsonParser.parseReader(json));
      }
    }
    json.endObject();
    return message.setUnknownFields(others.build()).build();
  }

  private static @Nullable FieldDescriptor findField(Descriptor type, String name) {
    for (FieldDescriptor field : type.getFields()) {
      if (field.getJsonName().equals(name) || field.getName().equals(name)) {
        return field;
      }
    }
    return null;
  }

  private void readMessageField(Message.Builder message, FieldDescriptor field, int depth)
      throws IOException {
    if (field.isRepeated()) {
      for (Message each : readMessages(message.newBuilderForField(field).build(), depth)) {
        message.addRepeatedField(field, each);
      }
      return;
    }
    OneofDescriptor choice = field.getContainingOneof();
    if (choice == null ? message.hasField(field) : message.hasOneof(choice)) {
      throw Refusal.invalid("The field " + json.getPath() + " conflicts with an earlier one");
    }
    message.setField(field, readMessage(message.newBuilderForField(field), depth + 1));
  }

  /** Takes a lone message too, since some lists, such as the optimizations, began as one. */
  private List<Message> readMessages(Message prototype, int depth) throws IOException {
    if (json.peek() == JsonToken.BEGIN_OBJECT) {
      return List.of(readMessage(prototype.newBuilderForType(), depth + 1));
    }
    List<Message> messages = new ArrayList<>();
    json.beginArray();
    while (json.hasNext()) {
      messages.add(readMessage(prototype.newBuilderForType(), depth + 1));
    }
    json.endArray();
    return messages;
  }

  private void readEnumField(
      Message.Builder message, FieldDescriptor field, UnknownFieldSet.Builder others)
      throws IOException {
    String name = json.nextString();
    var value = field.getEnumType().findValueByName(FORMER_JOIN_TYPES.getOrDefault(name, name));
    if (value == null) {
      noteUnknown("value " + name + " in the field '" + field.getName() + "'", others);
    } else {
      message.setField(field, value);
    }
  }

  private void setScalar(Message.Builder message, FieldDescriptor field, JsonElement value) {
    List<JsonElement> scalars = value instanceof JsonArray list ? list.asList() : List.of(value);
    if (!scalars.stream().allMatch(JsonElement::isJsonPrimitive)) {
      throw Refusal.invalid("The field " + json.getPath() + " cannot hold nested values");
    }
    JsonObject single = new JsonObject();
    single.add(field.getName(), value);
    merge(single, message);
  }

  private void merge(JsonObject members, Message.Builder message) {
    try {
      JsonFormat.parser().merge(members.toString(), message);
    } catch (InvalidProtocolBufferException e) {
      throw Refusal.invalid(e.getMessage() + " (at " + json.getPath() + ")");
    }
  }

  /** A packed message other than ours is ignored or refused, so its type is all that we need. */
  private Any readPacked() {
    JsonObject members = JsonParser.parseReader(json).getAsJsonObject();
    JsonElement type = members.remove(members.has("@type") ? "@type" : "typeUrl");
    Any.Builder packed = Any.newBuilder();
    if (type != null) {
      packed.setTypeUrl(type.getAsJsonPrimitive().getAsString());
    }
    for (Descriptor own : NarrowsMessages.all()) {
      if (!own.getFields().isEmpty() && packed.getTypeUrl().endsWith("/" + own.getFullName())) {
        DynamicMessage.Builder message = DynamicMessage.newBuilder(own);
        merge(members, message);
        packed.setValue(message.build().toByteString());
      }
    }
    return packed.build();
  }

  private void readOtherField(
      Descriptor type, String name, UnknownFieldSet.Builder others, int depth) throws IOException {
    String snakeCase = CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, name);
    VersionedField field =
        VersionedField.of(type)
            .filter(each -> each.fieldName().equals(snakeCase))
            .findFirst()
            .orElse(null);
    if (field == null) {
      json.skipValue();
      noteUnknown("field '" + name + "'", others);
      return;
    }
    Message prototype = field.prototype();
    if (prototype != null) {
      for (Message value : readMessages(prototype, depth)) {
        others.mergeLengthDelimitedField(field.number(), value.toByteString());
      }
      return;
    }
    String text = json.nextString();
    int mode = field == VersionedField.TOP_N_MODE ? VersionedField.FETCH_MODES.indexOf(text) : -1;
    others.mergeVarintField(field.number(), mode >= 0 ? mode : Integer.parseUnsignedInt(text));
  }

  /** The binder refuses it, with all the plan's other faults. */
  private static void noteUnknown(String what, UnknownFieldSet.Builder others) {
    others.mergeLengthDelimitedField(UnreadFields.UNKNOWN_JSON, ByteString.copyFromUtf8(what));
  }
}
