package dev.narrows.executor.scan;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.FileContents;
import dev.narrows.executor.format.text.TextContents;
import dev.narrows.executor.format.text.TextTable;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldMatching;
import dev.narrows.executor.type.FieldPath;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a table has by itself: those of all its files, matched by name, and then those
 * of its partitions. A partition column takes the place of a file's column of the same name.
 */
final class MergedSchema implements TableSchema {
  /**
   * What decides a file's layout.
   *
   * @param blank the fields that hold only NULL, whose type a writer may have had to guess
   */
  private record Shape(List<Field> fields, BitSet blank) {
    static Shape of(FileContents contents) {
      List<Field> fields = contents.fields();
      BitSet blank = new BitSet();
      for (int field = 0; field < fields.size(); field++) {
        blank.set(field, isBlank(contents, field));
      }
      return new Shape(fields, blank);
    }

    List<Field> fieldsWithValues() {
      return IntStream.range(0, fields.size())
          .filter(field -> !blank.get(field))
          .mapToObj(fields::get)
          .toList();
    }

    private static boolean isBlank(FileContents contents, int field) {
      ColumnRequest request =
          new ColumnRequest(FieldPath.of(field), contents.fields().get(field).type());
      return IntStream.range(0, contents.slices().size())
          .noneMatch(slice -> contents.summary(slice, request).mayHaveValues());
    }
  }

  private final String table;
  private final Partitions partitions;
  private final List<Field> fields;

  private final Map<Integer, Vector> partitionColumns = new HashMap<>();
  private final List<FileLayout> layouts = new ArrayList<>();
  private final Map<DataFile, FileLayout> layoutsByFile = new HashMap<>();

  MergedSchema(String table, List<DataFile> files, Partitions partitions) {
    this.table = table;
    this.partitions = partitions;
    Map<Shape, List<DataFile>> shapes =
        files.stream()
            .collect(
                Collectors.groupingBy(
                    file -> Shape.of(file.contents()), LinkedHashMap::new, Collectors.toList()));
    List<TextContents> texts =
        files.stream()
            .map(DataFile::contents)
            .filter(TextContents.class::isInstance)
            .map(TextContents.class::cast)
            .toList();
    List<Field> stored = merge(shapes.keySet(), texts.size() == files.size());
    if (texts.size() == files.size()) {
      TextTable.check(table, stored, texts);
    }
    fields = override(override(stored, TextTable.disputed(texts)), partitions.fields());
    int[] places = FieldMatching.match(partitions.fields(), fields);
    for (int key = 0; key < places.length; key++) {
      partitionColumns.put(places[key], partitions.column(key));
    }
    shapes.forEach(
        (shape, alike) -> {
          FileLayout layout = layOut(shape, alike.getFirst());
          layouts.add(layout);
          alike.forEach(file -> layoutsByFile.put(file, layout));
        });
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public Partitions partitions() {
    return partitions;
  }

  @Override
  public @Nullable Vector partitionColumn(int field) {
    return partitionColumns.get(field);
  }

  @Override
  public FileLayout layoutOf(DataFile file) {
    return Objects.requireNonNull(layoutsByFile.get(file));
  }

  /** Fails if a slice's file holds something requested in a type that conflicts with another's. */
  @Override
  public void requireReadable(List<TableSlice> slices, List<ColumnRequest> requests) {
    if (layouts.size() == 1) {
      return;
    }
    Set<FileLayout> checked = Collections.newSetFromMap(new IdentityHashMap<>());
    for (TableSlice slice : slices) {
      if (checked.add(slice.layout())) {
        for (ColumnRequest request : requests) {
          if (!suits(slice.layout(), request)) {
            throw conflict(slice, slice.layout().follow(request.path()));
          }
        }
      }
    }
  }

  private static boolean suits(FileLayout layout, ColumnRequest request) {
    return !layout.stores(request) || layout.example().contents().suits(layout.inFile(request));
  }

  private QueryException conflict(TableSlice slice, FieldPath path) {
    Type stored = Objects.requireNonNull(slice.layout().typeAt(path));
    FileLayout other = opponent(slice.layout(), stored, path);
    String column =
        Stream.concat(Stream.of(fields.get(path.field()).name()), path.members().stream())
            .collect(Collectors.joining("."));
    return new QueryException(
        ErrorCode.SCHEMA_MISMATCH,
        "The files of the table %s disagree: %s has the column %s as %s, but %s has it as %s"
            .formatted(
                table,
                other.example().address(),
                column,
                other.typeAt(path),
                slice.file().address(),
                stored));
  }

  /** The first layout that has no type in common with the given one, or else any that differs. */
  private FileLayout opponent(FileLayout own, Type stored, FieldPath path) {
    FileLayout opponent = own;
    for (FileLayout layout : layouts) {
      Type type = layout.typeAt(path);
      if (type != null && !type.equals(stored)) {
        ColumnRequest common = new ColumnRequest(path, CommonTypes.merge(type, stored));
        if (!suits(own, common) || !suits(layout, common)) {
          return layout;
        }
        opponent = layout;
      }
    }
    return opponent;
  }

  /** Names come in the order of the files. In a conflict, a type that has values wins. */
  private static List<Field> merge(Collection<Shape> shapes, boolean isText) {
    List<Field> all = List.of();
    List<Field> withValues = List.of();
    for (Shape shape : shapes) {
      all = CommonTypes.merge(all, shape.fields());
      withValues =
          CommonTypes.merge(
              withValues,
              shape.fieldsWithValues(),
              isText ? CommonTypes::mergeInText : CommonTypes::merge);
    }
    // With one schema there is nothing to choose.
    return shapes.size() == 1 ? all : override(all, CommonTypes.merge(withValues, all));
  }

  /** The fields with the types of their namesakes among the others, and then the rest of those. */
  private static List<Field> override(List<Field> fields, List<Field> others) {
    return List.copyOf(CommonTypes.merge(fields, others, (_, other) -> other));
  }

  private FileLayout layOut(Shape shape, DataFile example) {
    int[] fileFields = FieldMatching.match(fields, shape.fields());
    for (int field = 0; field < fileFields.length; field++) {
      int own = fileFields[field];
      boolean isGuess =
          own >= 0
              && shape.blank().get(own)
              && !shape.fields().get(own).type().equals(fields.get(field).type());
      if (isGuess || partitionColumns.containsKey(field)) {
        fileFields[field] = -1;
      }
    }
    return new FileLayout(example, fileFields, partitionColumns);
  }
}
