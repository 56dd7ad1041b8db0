package dev.narrows.executor.format.parquet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** Finds the structs, lists and maps of a schema, by the rules of Parquet's LogicalTypes.md. */
final class ParquetSchema {
  /** A list or a map usually takes two of these. It also keeps every level within seven bits. */
  static final int MAX_DEPTH = 100;

  /** An element of the schema and those below it. The leaf is the first chunk that they have. */
  private record Tree(SchemaElement element, int leaf, List<Tree> children) {
    String name() {
      return requireNonNull(element.getName());
    }

    boolean isLeaf() {
      return element.isSetType() && children.isEmpty();
    }

    boolean isRepeated() {
      return element.getRepetition_type() == FieldRepetitionType.REPEATED;
    }

    boolean wrapsRepeated() {
      return children.size() == 1 && children.getFirst().isRepeated();
    }

    boolean is(LogicalType._Fields annotation) {
      LogicalType logical = element.getLogicalType();
      return logical != null && logical.getSetField() == annotation;
    }

    boolean isList() {
      return is(LogicalType._Fields.LIST) || element.getConverted_type() == ConvertedType.LIST;
    }

    boolean isMap() {
      return is(LogicalType._Fields.MAP)
          || element.getConverted_type() == ConvertedType.MAP
          || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE;
    }
  }

  private final Iterator<SchemaElement> elements;
  private int leaves;

  private ParquetSchema(List<SchemaElement> schema) {
    elements = schema.iterator();
  }

  /**
   * The schema is a tree in preorder, whose root stands for the file.
   *
   * @param mayRename whether siblings of one name are numbered, as opposed to refused
   */
  static List<SchemaNode> fields(List<SchemaElement> schema, boolean mayRename) throws IOException {
    if (schema.isEmpty()) {
      throw incomplete();
    }
    List<String> names = namesOf(schema);
    ParquetSchema parser = new ParquetSchema(schema.subList(1, schema.size()));
    List<Tree> trees = new ArrayList<>();
    while (parser.elements.hasNext()) {
      trees.add(parser.parse(1));
    }
    List<SchemaNode> fields = members(trees, Nesting.ROW);
    if (!mayRename && !names.equals(namesOf(schema))) {
      throw QueryException.unsupported("A schema with two fields of one name");
    }
    return fields;
  }

  private static List<String> namesOf(List<SchemaElement> schema) {
    return schema.stream().map(element -> requireNonNull(element.getName())).toList();
  }

  private Tree parse(int depth) throws IOException {
    if (!elements.hasNext()) {
      throw incomplete();
    }
    if (depth > MAX_DEPTH) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED, "its schema nests past the limit of " + MAX_DEPTH + " levels");
    }
    SchemaElement element = elements.next();
    Tree tree = new Tree(element, leaves, new ArrayList<>());
    for (int child = 0; child < element.getNum_children(); child++) {
      tree.children().add(parse(depth + 1));
    }
    leaves += tree.isLeaf() ? 1 : 0;
    return tree;
  }

  private static IOException incomplete() {
    return new IOException("its schema is incomplete");
  }

  /** A repeated field that no list or map wraps is a list of itself. */
  private static SchemaNode node(Tree tree, Nesting parent) throws IOException {
    if (tree.isRepeated()) {
      return listOf(tree.name(), parent, value(tree, parent.repeated()));
    }
    boolean required = tree.element().getRepetition_type() == FieldRepetitionType.REQUIRED;
    return value(tree, required ? parent : parent.optional());
  }

  /** The node for a field whose own repetition the nesting already counts. */
  private static SchemaNode value(Tree tree, Nesting nesting) throws IOException {
    if (tree.isLeaf()) {
      return LeafTypes.leaf(tree.element(), tree.leaf(), nesting);
    }
    if (tree.is(LogicalType._Fields.VARIANT)) {
      return new SchemaNode.Refused(tree.name(), "The type VARIANT of the column " + tree.name());
    }
    if (tree.wrapsRepeated() && tree.isList()) {
      return listOf(tree.name(), nesting, element(tree, nesting.repeated()));
    }
    if (tree.wrapsRepeated() && tree.isMap()) {
      return map(tree, nesting);
    }
    return group(tree, nesting);
  }

  private static SchemaNode element(Tree list, Nesting nesting) throws IOException {
    Tree repeated = list.children().getFirst();
    boolean isElement =
        repeated.children().size() != 1
            || repeated.wrapsRepeated()
            || repeated.name().equals("array")
            || repeated.name().equals(list.name() + "_tuple");
    return isElement ? value(repeated, nesting) : node(repeated.children().getFirst(), nesting);
  }

  /** Keys and values go by their places, whatever their names. Keys alone are a list. */
  private static SchemaNode map(Tree map, Nesting nesting) throws IOException {
    Tree entries = map.children().getFirst();
    if (entries.children().size() == 1) {
      return listOf(map.name(), nesting, node(entries.children().getFirst(), nesting.repeated()));
    }
    if (entries.children().size() != 2) {
      return listOf(map.name(), nesting, value(entries, nesting.repeated()));
    }
    List<SchemaNode> members = members(entries.children(), nesting.repeated());
    Type type = new Type.MapOf(members.getFirst().field().type(), members.getLast().field().type());
    return new SchemaNode.Repeated(
        new Field(map.name(), type),
        nesting,
        new SchemaNode.Group(entries.name(), nesting.repeated(), members));
  }

  private static SchemaNode group(Tree tree, Nesting nesting) throws IOException {
    return tree.children().isEmpty()
        ? new SchemaNode.Refused(tree.name(), "The group " + tree.name() + ", which has no fields,")
        : new SchemaNode.Group(tree.name(), nesting, members(tree.children(), nesting));
  }

  private static List<SchemaNode> members(List<Tree> children, Nesting nesting) throws IOException {
    numberRepeatedNames(children);
    List<SchemaNode> members = new ArrayList<>();
    for (Tree child : children) {
      members.add(node(child, nesting));
    }
    return members;
  }

  /** Columns are found by name, so a second {@code a} becomes {@code a_1}, as in DuckDB. */
  private static void numberRepeatedNames(List<Tree> siblings) {
    Set<String> taken = siblings.stream().map(Tree::name).collect(toCollection(HashSet::new));
    if (taken.size() == siblings.size()) {
      return;
    }
    Multiset<String> seen = HashMultiset.create();
    for (Tree sibling : siblings) {
      String name = sibling.name();
      int number = seen.add(name, 1);
      if (number > 0) {
        while (!taken.add(name + "_" + number)) {
          number = seen.add(name, 1);
        }
        sibling.element().setName(name + "_" + number);
      }
    }
  }

  private static SchemaNode listOf(String name, Nesting nesting, SchemaNode element) {
    Field field = new Field(name, new Type.ListOf(element.field().type()));
    return new SchemaNode.Repeated(field, nesting, element);
  }
}
