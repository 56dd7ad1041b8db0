package dev.narrows.executor.scan;

import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldMatching;
import dev.narrows.executor.type.FieldPath;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Vector;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the files that have one schema keep a table's fields.
 *
 * @param example one of those files
 * @param fileFields the file's field for each of the table's, or -1 if it is not read from there
 * @param partitionColumns by the table's fields, the value in each partition
 */
record FileLayout(DataFile example, int[] fileFields, Map<Integer, Vector> partitionColumns) {
  boolean stores(ColumnRequest request) {
    return fileFields[request.path().field()] >= 0;
  }

  ColumnRequest inFile(ColumnRequest request) {
    FieldPath path = request.path();
    int field = fileFields[path.field()];
    return field == path.field()
        ? request
        : new ColumnRequest(new FieldPath(field, path.members()), request.type());
  }

  @Nullable Vector partitionColumn(ColumnRequest request) {
    return partitionColumns.get(request.path().field());
  }

  /** The type in which the files hold what the path leads to, or null if they lack it. */
  @Nullable Type typeAt(FieldPath path) {
    int field = fileFields[path.field()];
    Type type = field < 0 ? null : example.contents().fields().get(field).type();
    for (String member : path.members()) {
      if (!(type instanceof Type.Struct(List<Field> members))) {
        return null;
      }
      int place = FieldMatching.find(member, members);
      type = place < 0 ? null : members.get(place).type();
    }
    return type;
  }

  /** The path as far as the files have structs to follow it through. */
  FieldPath follow(FieldPath path) {
    FieldPath followed = FieldPath.of(path.field());
    for (String member : path.members()) {
      if (typeAt(followed) instanceof Type.Struct) {
        followed = followed.member(member);
      }
    }
    return followed;
  }
}
