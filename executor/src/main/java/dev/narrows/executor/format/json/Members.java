package dev.narrows.executor.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.narrows.executor.format.text.MalformedText;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Something for each name of an object. It is fastest where objects list their names alike. */
final class Members<T> {
  /** One name, and the object in which it was last seen. */
  static final class Member<T> {
    final String name;
    final T value;
    private final SerializedString spelling;
    private @Nullable Member<T> successor;
    private int lastObject;

    private Member(String name, T value) {
      this.name = name;
      this.value = value;
      spelling = new SerializedString(name);
    }
  }

  private final Map<String, Member<T>> byName = new LinkedHashMap<>();
  private final Function<String, T> newValue;
  private @Nullable Member<T> first;
  private @Nullable Member<T> previous;
  private int object;

  Members(Function<String, T> newValue) {
    this.newValue = newValue;
  }

  /** In the order in which they were first seen. */
  Collection<Member<T>> all() {
    return byName.values();
  }

  Member<T> get(String name) {
    return byName.computeIfAbsent(name, _ -> new Member<>(name, newValue.apply(name)));
  }

  void beginObject() {
    object++;
    previous = null;
  }

  /** Goes to the next member's value, or gives null at the end of the object. */
  @Nullable Member<T> next(JsonParser parser) throws IOException {
    Member<T> member = previous == null ? first : previous.successor;
    if (member == null || !parser.nextFieldName(member.spelling)) {
      JsonToken token = member == null ? parser.nextToken() : parser.currentToken();
      if (token != JsonToken.FIELD_NAME) {
        return null;
      }
      member = get(parser.currentName());
      if (previous == null) {
        first = member;
      } else {
        previous.successor = member;
      }
    }
    if (member.lastObject == object) {
      throw new MalformedText(
          Framing.lineOf(parser), "has the name '" + member.name + "' twice in one object");
    }
    member.lastObject = object;
    previous = member;
    parser.nextToken();
    return member;
  }

  void clear() {
    byName.clear();
    first = null;
    previous = null;
  }
}
