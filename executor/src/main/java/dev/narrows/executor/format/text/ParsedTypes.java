package dev.narrows.executor.format.text;

import com.google.common.collect.Iterables;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldMatching;
import dev.narrows.executor.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The types that a file's text is parsed into, for what a table wants of it. */
final class ParsedTypes {
  private ParsedTypes() {}

  /**
   * Its own type with only the members that are wanted. Where another file of the table has text,
   * or a type in place of nothing but null, it takes that.
   */
  static Type of(Type own, Type wanted) {
    if (own.equals(TextContents.UNKNOWN) || wanted.equals(Type.STRING)) {
      return wanted;
    }
    if (own instanceof Type.ListOf(Type element) && wanted instanceof Type.ListOf other) {
      return new Type.ListOf(of(element, other.element()));
    }
    if (!(own instanceof Type.Struct(List<Field> members) && wanted instanceof Type.Struct other)) {
      return own;
    }
    List<Field> parsed = new ArrayList<>();
    int[] places = FieldMatching.match(other.fields(), members);
    for (int index = 0; index < places.length; index++) {
      if (places[index] >= 0) {
        Field member = members.get(places[index]);
        parsed.add(new Field(member.name(), of(member.type(), other.fields().get(index).type())));
      }
    }
    return new Type.Struct(parsed);
  }

  /** For two requests of one field. */
  static Type union(Type first, Type second) {
    if (first instanceof Type.ListOf(Type element) && second instanceof Type.ListOf other) {
      return new Type.ListOf(union(element, other.element()));
    }
    if (!(first instanceof Type.Struct one && second instanceof Type.Struct other)) {
      return first;
    }
    Map<String, Type> members = new LinkedHashMap<>();
    for (Field member : Iterables.concat(one.fields(), other.fields())) {
      members.merge(member.name(), member.type(), ParsedTypes::union);
    }
    return new Type.Struct(
        members.entrySet().stream()
            .map(member -> new Field(member.getKey(), member.getValue()))
            .toList());
  }
}
